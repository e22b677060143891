import { DAY_MS } from '../../../platform/clock.ts'
import type { Database } from '../../../platform/db/database.ts'
import { firstIdAt } from '../../../platform/ids.ts'
import { deleteBatches, findCountedIdsBefore } from './store.ts'
import type { ClickTables } from './tables.ts'

export const RAW_RETENTION_MS = 30 * DAY_MS
/** Few, since one row can be a megabyte. */
const SLICE_ROWS = 10

/** The totals stay, and so does a batch that is not in them yet. */
export async function pruneRawClicks(db: Database<ClickTables>, nowMs: number, signal: AbortSignal): Promise<void> {
  for (;;) {
    const ids = await findCountedIdsBefore(db.primary, firstIdAt(nowMs - RAW_RETENTION_MS), SLICE_ROWS)
    if (ids.length === 0) return
    await db.transaction((tx) => deleteBatches(tx, ids))
    signal.throwIfAborted()
  }
}
