import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { AuditQuery } from '../../../contracts/audit.ts'
import type { Page } from '../../../contracts/common.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { firstIdAt, ID_LENGTH } from '../../../platform/ids.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import type { Directory } from '../../accounts/index.ts'
import type { AuditRow, SiteTables } from '../tables.ts'
import { findEntries, findWindowStart } from './store.ts'

/** One query looks at so many entries, so that a search for something rare never holds the event loop. */
export const WINDOW_ROWS = 2000
const WINDOWS_PER_REQUEST = 50
const AFTER_EVERY_ID = 'z'.repeat(ID_LENGTH)

/** Newest first. A page may be short, or empty, and still have a next one. */
export async function searchEntries(
  db: Sql<SiteTables>,
  directory: Directory,
  query: AuditQuery,
): Promise<Page<AuditRow>> {
  const { actor, automatic, action, module, q, from, to, cursor, limit } = query
  const person = actor ? await directory.findByName(actor.replace(/^@/, '')) : undefined
  if (actor && (!person || automatic)) return { items: [], next_cursor: null }
  const filter = { actorId: automatic ? null : person?.id, action, module, text: q }
  const first = firstIdAt(from ? Date.parse(from) : 0)
  const end = to ? firstIdAt(Date.parse(to)) : AFTER_EVERY_ID
  let before = idCursor(cursor) ?? end
  if (before > end) before = end

  const rows: AuditRow[] = []
  for (let window = 0; window < WINDOWS_PER_REQUEST; window++) {
    const start = await findWindowStart(db, { first, before }, WINDOW_ROWS)
    rows.push(...(await findEntries(db, { first: start ?? first, before }, filter, limit + 1 - rows.length)))
    if (start === undefined || rows.length > limit) {
      return toPage(
        rows,
        limit,
        ({ id }) => id,
        (row) => row,
      )
    }
    before = start
    await yieldToOthers()
  }
  return { items: rows, next_cursor: before }
}
