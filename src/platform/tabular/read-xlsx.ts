import { posix } from 'node:path'
import { builtInFormat, showNumber } from './number-formats.ts'
import type { TableRow } from './table.ts'
import { damagedWorkbook, openWorkbook, oversizedWorkbook, type ReadPart } from './xlsx-parts.ts'

const MAX_SHEETS = 20
const MAX_COLUMNS = 100
const MAX_ROWS = 50_000
const MAX_MERGE_STEPS = 1_000_000
const MAX_CELL_CHARACTERS = 2000
const MAX_FORMAT_CHARACTERS = 255

export interface Sheet {
  name: string
  /** Without the empty ones. */
  rows: TableRow[]
}

interface Lookups {
  strings: string[]
  /** By a cell's style. */
  formats: string[]
  /** As older Excel for Mac counts dates. */
  countsFrom1904: boolean
}

interface Link {
  id: string
  /** The last word of its type, which differs between the standard's two dialects before that. */
  kind: string
  path: string
}

/** Japanese Excel keeps the reading of what was typed beside it, under `rPh`. */
function isShownText(parents: string[]): boolean {
  return parents.at(-1) === 't' && !parents.includes('rPh')
}

/** Cut first: one shared string may stand in every cell. */
function cleaned(text: string): string {
  const decode = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16))
  return text
    .slice(0, MAX_CELL_CHARACTERS)
    .replace(/_x([0-9a-f]{4})_/gi, decode)
    .trim()
}

/** Where a part says that its companions are. The package itself is the part ''. */
async function readLinks(read: ReadPart, part: string): Promise<Link[]> {
  const { dir, base } = posix.parse(part)
  const links: Link[] = []
  await read(posix.join(dir, '_rels', `${base}.rels`), {
    open(_, { Id = '', Type = '', Target }) {
      if (Target) links.push({ id: Id, kind: posix.basename(Type), path: posix.resolve('/', dir, Target).slice(1) })
    },
  })
  return links
}

function pathOf(links: Link[], kind: string, usual: string): string {
  return links.find((link) => link.kind === kind)?.path ?? usual
}

async function readLookups(read: ReadPart, links: Link[]): Promise<Omit<Lookups, 'countsFrom1904'>> {
  const strings: string[] = []
  let string = ''
  await read(pathOf(links, 'sharedStrings', 'xl/sharedStrings.xml'), {
    text(text, parents) {
      if (isShownText(parents)) string += text
    },
    close(name) {
      if (name !== 'si') return
      strings.push(cleaned(string))
      string = ''
    },
  })
  const codes = new Map<number, string>()
  const formatIds: number[] = []
  await read(pathOf(links, 'styles', 'xl/styles.xml'), {
    open(name, { numFmtId, formatCode = '' }, parents) {
      if (parents.at(-1) === 'numFmts') codes.set(Number(numFmtId), formatCode.slice(0, MAX_FORMAT_CHARACTERS))
      if (name === 'xf' && parents.at(-1) === 'cellXfs') formatIds.push(Number(numFmtId))
    },
  })
  return { strings, formats: formatIds.map((id) => codes.get(id) ?? builtInFormat(id)) }
}

/** `B7` is column 1 of row 7. */
function placeOf(reference: string): { column: number; row: number } {
  const [, letters = '', row] = /^([A-Z]{1,3})(\d{1,7})$/.exec(reference) ?? []
  if (!row) throw damagedWorkbook()
  return { column: [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1, row: Number(row) }
}

/** A cell that is merged downwards, such as a team's name beside its members, belongs to each of its rows. */
function fillMerged(rows: Map<number, string[]>, ranges: string[]): void {
  let steps = 0
  for (const range of ranges) {
    const [first = '', last = first] = range.split(':')
    const [top, bottom] = [placeOf(first), placeOf(last)]
    const text = rows.get(top.row)?.[top.column]
    for (let row = top.row + 1; text && row <= bottom.row; row++) {
      if (++steps > MAX_MERGE_STEPS) throw oversizedWorkbook()
      const cells = rows.get(row)
      if (cells) cells[top.column] = text
    }
  }
}

async function readSheet(read: ReadPart, path: string, lookups: Lookups): Promise<TableRow[]> {
  const { strings, formats, countsFrom1904 } = lookups
  const rows = new Map<number, string[]>()
  const merged: string[] = []
  let [row, column] = [0, -1]
  let cell = { type: 'n', style: 0, stored: '' }

  function shown({ type, style, stored }: typeof cell): string {
    if (type === 's') return stored === '' ? '' : (strings[Number(stored)] ?? '')
    if (type === 'b') return stored === '1' ? 'TRUE' : 'FALSE'
    return cleaned(type === 'n' ? showNumber(stored.trim(), formats[style] ?? '', countsFrom1904) : stored)
  }

  await read(path, {
    open(name, { r, t = 'n', s = '0', ref }) {
      if (name === 'row') [row, column] = [Number(r) || row + 1, -1]
      if (name === 'mergeCell' && ref) merged.push(ref)
      // Some programs write a value before an inline string too.
      if (name === 'is') cell.stored = ''
      if (name !== 'c') return
      column = r ? placeOf(r).column : column + 1
      cell = { type: t, style: Number(s), stored: '' }
    },
    text(text, parents) {
      if (parents.at(-1) === 'v' || isShownText(parents)) cell.stored += text
    },
    close(name) {
      const text = name === 'c' && column < MAX_COLUMNS ? shown(cell) : ''
      if (text === '') return
      const cells = rows.get(row) ?? []
      cells[column] = text
      if (rows.set(row, cells).size > MAX_ROWS) throw oversizedWorkbook()
    },
  })
  fillMerged(rows, merged)
  return [...rows].map(([number, cells]) => ({ number, cells: Array.from(cells, (text) => text ?? '') }))
}

/** The sheets that are not hidden, in their order, each read when it is asked for. A formula gives its saved value. */
export async function* readXlsx(bytes: Buffer): AsyncGenerator<Sheet> {
  const read = await openWorkbook(bytes)
  const main = pathOf(await readLinks(read, ''), 'officeDocument', 'xl/workbook.xml')
  const links = await readLinks(read, main)
  const paths = new Map(links.map(({ id, path }) => [id, path]))
  let countsFrom1904 = false
  const sheets: { name: string; path: string }[] = []
  await read(main, {
    open(element, { name = '', id = '', state = 'visible', date1904 }) {
      countsFrom1904 ||= date1904 === '1' || date1904 === 'true'
      if (element !== 'sheet' || state !== 'visible') return
      sheets.push({ name: cleaned(name), path: paths.get(id) ?? '' })
    },
  })
  if (sheets.length === 0) throw damagedWorkbook()
  const lookups = { ...(await readLookups(read, links)), countsFrom1904 }
  for (const { name, path } of sheets.slice(0, MAX_SHEETS)) yield { name, rows: await readSheet(read, path, lookups) }
}
