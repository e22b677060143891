import type { Database } from '../../../platform/db/database.ts'
import { keepMonths } from '../../../platform/db/partitions.ts'
import { deleteBatches, findCountedIdsBefore, hasUncounted } from './store.ts'
import { type ClickTables, RAW_CLICKS } from './tables.ts'

/** Few, since one row can be a megabyte. */
const SLICE_ROWS = 10

/** The statistics stay, and so does a batch that is not in them yet. */
export async function pruneRawClicks(db: Database<ClickTables>, beforeMs: number, signal: AbortSignal): Promise<void> {
  for (;;) {
    const ids = await findCountedIdsBefore(db.primary, beforeMs, SLICE_ROWS)
    if (ids.length === 0) return
    await db.transaction((tx) => deleteBatches(tx, ids))
    signal.throwIfAborted()
  }
}

export async function keepRawClicks(
  db: Database<ClickTables>,
  times: { nowMs: number; keptFromMs: number },
  signal: AbortSignal,
): Promise<void> {
  await pruneRawClicks(db, await keepMonths(db, RAW_CLICKS, { ...times, isNeeded: hasUncounted }), signal)
}
