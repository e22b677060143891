import type { Database } from '../../../platform/db/database.ts'
import { deleteBatches, findCountedIdsBefore } from './store.ts'
import type { ClickTables } from './tables.ts'

/** Few, since one row can be a megabyte. */
const SLICE_ROWS = 10

/** When the month in UTC began that is this many before the one of `timeMs`. */
export function monthStart(timeMs: number, monthsBefore = 0): number {
  const date = new Date(timeMs)
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() - monthsBefore)
}

/** The statistics stay, and so does a batch that is not in them yet. */
export async function pruneRawClicks(db: Database<ClickTables>, beforeMs: number, signal: AbortSignal): Promise<void> {
  for (;;) {
    const ids = await findCountedIdsBefore(db.primary, beforeMs, SLICE_ROWS)
    if (ids.length === 0) return
    await db.transaction((tx) => deleteBatches(tx, ids))
    signal.throwIfAborted()
  }
}
