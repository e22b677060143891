import type { Page, PageQuery } from '../../../contracts/common.ts'
import { idCursor } from '../../../platform/paging.ts'

const MAX_ROUNDS = 5

/** A page of a list whose rows may turn out to be hidden. Past a long run of those, it is short and has a cursor. */
export async function fillPage<Row extends { id: string }, Item>(
  query: PageQuery,
  list: (cursor: string | undefined, limit: number) => Promise<Row[]>,
  keep: (rows: Row[]) => Promise<Item[]>,
): Promise<Page<Item>> {
  const items: Item[] = []
  let cursor = idCursor(query.cursor)
  for (let round = 0; round < MAX_ROUNDS && items.length < query.limit; round++) {
    const wanted = query.limit - items.length
    const rows = await list(cursor, wanted + 1)
    items.push(...(await keep(rows.slice(0, wanted))))
    if (rows.length <= wanted) return { items, next_cursor: null }
    cursor = rows[wanted - 1]?.id
  }
  return { items, next_cursor: cursor ?? null }
}
