import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Database, Tx } from '../../../platform/db/database.ts'
import { type Batch, pack, unpack } from './batch.ts'
import {
  addPeriodCounts,
  addToTotals,
  claimSteps,
  findBatches,
  findWaiting,
  insertBatchIfNew,
  markUncounted,
  putPeriodDetails,
} from './store.ts'
import { addStored, emptySummary, encodeSummary } from './summary.ts'
import { type ClickPeriodRow, type ClickTables, QUARTER_MS, STEPS, startOf } from './tables.ts'
import { keyOf, tallyPeriods, tallyTotals } from './tally.ts'

type Db = Database<ClickTables>

const BATCHES_PER_COUNT = 20
const BATCHES_PER_SUM = 96
const ROWS_PER_STATEMENT = 100
const PARTS = STEPS.done - STEPS.firstPart
/** Up to this many links are added to the periods in one transaction. */
export const FEW_LINKS = 500

/** Safe to repeat, as it is when a worker dies before it can answer. */
export async function storeBatch(db: Db, id: string, batch: Batch): Promise<void> {
  const row = { id, quarter_at: startOf(batch.firstTime, QUARTER_MS), data: pack(batch) }
  await db.transaction(async (tx) => {
    if (await insertBatchIfNew(tx, row)) await markUncounted(tx, id)
  })
}

export function* slices<Row>(rows: Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    yield rows.slice(start, start + ROWS_PER_STATEMENT)
  }
}

/** Leaves out those that cannot be read, so that they hold up no others. */
async function readBatches(db: Db, ids: string[]): Promise<Map<string, Batch>> {
  const batches = new Map<string, Batch>()
  for (const { id, data } of await findBatches(db.primary, ids)) {
    const batch = unpack(data)
    if (batch) batches.set(id, batch)
    await nextTurn()
  }
  return batches
}

const pick = (batches: Map<string, Batch>, ids: string[]): Batch[] => ids.flatMap((id) => batches.get(id) ?? [])

export interface Round {
  hasMore: boolean
  /** How many links had clicks. */
  links: number
  damagedIds: string[]
}

/** Adds the oldest waiting batches of any process to the totals. However many do this at once, each counts once. */
export async function countRound(db: Db): Promise<Round> {
  const ids = (await findWaiting(db.primary, STEPS.totals, STEPS.firstPart, BATCHES_PER_COUNT)).map(({ id }) => id)
  if (ids.length === 0) return { hasMore: false, links: 0, damagedIds: [] }
  const batches = await readBatches(db, ids)
  const links = await db.transaction(async (tx) => {
    const totals = tallyTotals(pick(batches, await claimSteps(tx, ids, STEPS.totals, STEPS.firstPart)))
    for (const rows of slices(totals)) await addToTotals(tx, rows)
    return totals.length
  })
  return { hasMore: ids.length === BATCHES_PER_COUNT, links, damagedIds: ids.filter((id) => !batches.has(id)) }
}

/** SQL cannot merge sketches, so the first statement locks each row and the second writes what was merged here. */
async function addToPeriods(tx: Tx<ClickTables>, rows: ClickPeriodRow[]): Promise<void> {
  const additions = new Map(rows.map((row) => [keyOf(row), row]))
  const merged = (await addPeriodCounts(tx, rows)).flatMap((stored) => {
    const addition = additions.get(keyOf(stored)) as ClickPeriodRow
    const isNew = stored.people === addition.people && stored.bots === addition.bots
    if (isNew) return []
    const summary = emptySummary()
    addStored(summary, stored)
    addStored(summary, addition)
    const { visitors, breakdown } = encodeSummary(summary)
    return { ...stored, visitors, breakdown }
  })
  if (merged.length > 0) await putPeriodDetails(tx, merged)
}

/** An id ends in random digits. */
const stepOf = (linkId: string): number => STEPS.firstPart + (Number.parseInt(linkId.slice(-2), 36) % PARTS)

/**
 * Adds the oldest counted batches to the periods, each once, and returns whether more may wait. Many links take
 * several transactions, so that new clicks are stored in between.
 */
export async function sumRound(db: Db): Promise<boolean> {
  const waiting = await findWaiting(db.primary, STEPS.firstPart, STEPS.done, BATCHES_PER_SUM)
  const firstStep = waiting[0]?.step
  if (firstStep === undefined) return false
  let ids = waiting.filter(({ step }) => step === firstStep).map(({ id }) => id)
  const hasMore = waiting.length === BATCHES_PER_SUM || ids.length < waiting.length
  const batches = await readBatches(db, ids)
  const hasFewLinks = [...batches.values()].reduce((sum, { links }) => sum + links.length, 0) <= FEW_LINKS

  for (let step = firstStep; step < STEPS.done && ids.length > 0; ) {
    const toStep = hasFewLinks ? STEPS.done : step + 1
    const isWanted = (linkId: string): boolean => stepOf(linkId) >= step && stepOf(linkId) < toStep
    ids = await db.transaction(async (tx) => {
      const claimed = await claimSteps(tx, ids, step, toStep)
      for (const rows of slices(tallyPeriods(pick(batches, claimed), isWanted))) await addToPeriods(tx, rows)
      return claimed
    })
    step = toStep
  }
  return hasMore
}
