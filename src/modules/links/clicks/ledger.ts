import type { Database } from '../../../platform/db/database.ts'
import type { Clicks } from './buffer.ts'
import { pack, unpack } from './packing.ts'
import {
  addToHours,
  addToTotals,
  claimUncounted,
  findBatches,
  findUncountedIds,
  insertBatchIfNew,
  markUncounted,
} from './store.ts'
import type { ClickTables } from './tables.ts'
import { tally } from './tally.ts'

const BATCHES_PER_ROUND = 20
const ROWS_PER_STATEMENT = 100

/** Safe to repeat, as it is when a worker dies before it can answer. */
export async function storeBatch(db: Database<ClickTables>, id: string, clicks: Clicks): Promise<void> {
  const data = pack(clicks)
  await db.transaction(async (tx) => {
    if (await insertBatchIfNew(tx, { id, data })) await markUncounted(tx, id)
  })
}

function* slices<Row>(rows: Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    yield rows.slice(start, start + ROWS_PER_STATEMENT)
  }
}

export interface Round {
  hasMore: boolean
  /** Batches that could not be read. They are passed over, so that they hold up no others. */
  damagedIds: string[]
}

/** Adds the oldest waiting batches of any process to the totals. However many do this at once, each counts once. */
export async function countRound(db: Database<ClickTables>): Promise<Round> {
  const ids = await findUncountedIds(db.primary, BATCHES_PER_ROUND)
  const damagedIds: string[] = []
  if (ids.length === 0) return { hasMore: false, damagedIds }

  const batches = new Map<string, Clicks<number[]>>()
  for (const { id, data } of await findBatches(db.primary, ids)) {
    try {
      batches.set(id, unpack(data))
    } catch {
      damagedIds.push(id)
    }
  }
  await db.transaction(async (tx) => {
    const claimed = await claimUncounted(tx, ids)
    const { totals, hours } = tally(claimed.flatMap((id) => batches.get(id) ?? []))
    for (const rows of slices(totals)) await addToTotals(tx, rows)
    for (const rows of slices(hours)) await addToHours(tx, rows)
  })
  return { hasMore: ids.length === BATCHES_PER_ROUND, damagedIds }
}
