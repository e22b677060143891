import { type TableRow, unreadable } from './table.ts'

const MAX_DEPTH = 4

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    try {
      return text.split('\n').flatMap((line) => (line.trim() ? [JSON.parse(line)] : []))
    } catch {
      throw unreadable('json_unreadable', `The JSON is not valid: ${(error as Error).message}`)
    }
  }
}

function itemsOf(value: unknown, wrappers: string[], depth: number): unknown[] {
  if (depth > MAX_DEPTH) return [value]
  if (Array.isArray(value)) return value.flatMap((each) => itemsOf(each, wrappers, depth + 1))
  if (!isObject(value)) return [value]
  const inner = wrappers.map((name) => value[name]).find((each) => isObject(each) || Array.isArray(each))
  if (inner) return itemsOf(inner, wrappers, depth + 1)
  const values = Object.values(value)
  return values.every(isObject) ? values : [value]
}

function* fieldsOf(value: unknown, path: string[]): Generator<[string, string]> {
  if (!isObject(value)) {
    yield [path.join('.'), Array.isArray(value) ? JSON.stringify(value) : String(value ?? '').trim()]
  } else if (path.length < MAX_DEPTH) {
    for (const [name, inner] of Object.entries(value)) yield* fieldsOf(inner, [...path, name])
  }
}

/**
 * Reads a list of objects as a table, and returns the names of its columns: `meta.limit` for a nested field. The list
 * may sit under any of the `wrappers`, and pages of it may follow each other in a list or one to a line.
 */
export function readJson(text: string, wrappers: string[], take: (row: TableRow) => void): string[] {
  const columns = new Map<string, number>()
  for (const [index, item] of itemsOf(parse(text), wrappers, 0).entries()) {
    const cells: string[] = []
    for (const [name, cell] of fieldsOf(item, [])) {
      const at = columns.get(name) ?? columns.size
      columns.set(name, at)
      cells[at] = cell
    }
    take({ number: index + 1, cells: Array.from(cells, (cell) => cell ?? '') })
  }
  return [...columns.keys()]
}
