import type { Page } from '../contracts/common.ts'
import { invalidFields, type Refusal } from '../contracts/errors.ts'
import { isId } from './ids.ts'

/** Makes a page from a query that asked for `limit + 1` rows: the extra row only says that more follow. */
export function toPage<Row, Item>(
  rows: Row[],
  limit: number,
  cursorOf: (row: Row) => string,
  present: (row: Row) => Item,
): Page<Item> {
  const shown = rows.slice(0, limit)
  const last = shown.at(-1)
  return { items: shown.map(present), next_cursor: last && rows.length > limit ? cursorOf(last) : null }
}

export function badCursor(): Refusal {
  return invalidFields({ field: 'cursor', code: 'invalid', message: 'Use the next_cursor of the previous page' })
}

/** The cursor of a list that is ordered by id. */
export function idCursor(cursor: string | undefined): string | undefined {
  if (cursor && !isId(cursor)) throw badCursor()
  return cursor || undefined
}

/** The cursor of a list that is read by position. */
export function offsetCursor(cursor: string | undefined): number {
  if (cursor && !/^\d{1,9}$/.test(cursor)) throw badCursor()
  return Number(cursor ?? 0)
}

export function cursorAfter(offset: number, limit: number, total: number): string | null {
  return offset + limit < total ? String(offset + limit) : null
}
