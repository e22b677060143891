import type { Sql } from '../../../platform/db/database.ts'
import { type ClickBatchRow, type ClickPeriodRow, type ClickTables, type ClickTotalRow, STEPS } from './tables.ts'

type Db = Sql<ClickTables>

/** False when the batch is already there. */
export async function insertBatchIfNew(db: Db, row: ClickBatchRow): Promise<boolean> {
  const inserted = await db
    .insertInto('click_batches')
    .values(row)
    .onConflict((c) => c.doNothing())
    .returning('id')
    .executeTakeFirst()
  return inserted !== undefined
}

export async function markUncounted(db: Db, id: string): Promise<void> {
  await db.insertInto('uncounted_click_batches').values({ id, step: STEPS.totals }).execute()
}

/** The oldest batches whose next step is in this range. */
export function findWaiting(
  db: Db,
  fromStep: number,
  toStep: number,
  limit: number,
): Promise<{ id: string; step: number }[]> {
  return db
    .selectFrom('uncounted_click_batches')
    .selectAll()
    .where('step', '>=', fromStep)
    .where('step', '<', toStep)
    .orderBy('id')
    .limit(limit)
    .execute()
}

export function findBatches(db: Db, ids: string[]): Promise<ClickBatchRow[]> {
  return db.selectFrom('click_batches').selectAll().where('id', 'in', ids).execute()
}

/** Returns those of the ids that no other process has moved on. */
export async function claimSteps(db: Db, ids: string[], fromStep: number, toStep: number): Promise<string[]> {
  const table = 'uncounted_click_batches'
  const rows = await (toStep === STEPS.done
    ? db.deleteFrom(table).where('id', 'in', ids).where('step', '=', fromStep).returning('id').execute()
    : db
        .updateTable(table)
        .set({ step: toStep })
        .where('id', 'in', ids)
        .where('step', '=', fromStep)
        .returning('id')
        .execute())
  return rows.map((row) => row.id)
}

export async function addToTotals(db: Db, rows: ClickTotalRow[]): Promise<void> {
  await db
    .insertInto('click_totals')
    .values(rows)
    .onConflict((c) =>
      c.columns(['short_key', 'link_id']).doUpdateSet((eb) => ({
        people: eb('click_totals.people', '+', eb.ref('excluded.people')),
        bots: eb('click_totals.bots', '+', eb.ref('excluded.bots')),
        last_person_at: eb
          .case()
          .when('excluded.last_person_at', '>', eb.ref('click_totals.last_person_at'))
          .then(eb.ref('excluded.last_person_at'))
          .else(eb.ref('click_totals.last_person_at'))
          .end(),
      })),
    )
    .execute()
}

const PERIOD_KEY = ['subject_id', 'span_ms', 'start_at'] as const

/** Stores the rows that are new, and adds only the counts of the others. Returns them all as they now are, locked. */
export function addPeriodCounts(db: Db, rows: ClickPeriodRow[]): Promise<ClickPeriodRow[]> {
  return db
    .insertInto('click_periods')
    .values(rows)
    .onConflict((c) =>
      c.columns(PERIOD_KEY).doUpdateSet((eb) => ({
        people: eb('click_periods.people', '+', eb.ref('excluded.people')),
        bots: eb('click_periods.bots', '+', eb.ref('excluded.bots')),
      })),
    )
    .returningAll()
    .execute()
}

export async function putPeriodDetails(db: Db, rows: ClickPeriodRow[]): Promise<void> {
  await db
    .insertInto('click_periods')
    .values(rows)
    .onConflict((c) =>
      c.columns(PERIOD_KEY).doUpdateSet((eb) => ({
        visitors: eb.ref('excluded.visitors'),
        breakdown: eb.ref('excluded.breakdown'),
      })),
    )
    .execute()
}

export async function findTotals(db: Db, shortKeys: string[]): Promise<ClickTotalRow[]> {
  if (shortKeys.length === 0) return []
  return db.selectFrom('click_totals').selectAll().where('short_key', 'in', shortKeys).execute()
}

export async function findCountedIdsBefore(db: Db, timeMs: number, limit: number): Promise<string[]> {
  const rows = await db
    .selectFrom('click_batches')
    .select('id')
    .where('quarter_at', '<', timeMs)
    .where('id', 'not in', db.selectFrom('uncounted_click_batches').select('id'))
    .limit(limit)
    .execute()
  return rows.map((row) => row.id)
}

export async function hasUncounted(db: Db, fromMs: number, toMs: number): Promise<boolean> {
  const found = await db
    .selectFrom('uncounted_click_batches')
    .innerJoin('click_batches', 'click_batches.id', 'uncounted_click_batches.id')
    .select('click_batches.id')
    .where('quarter_at', '>=', fromMs)
    .where('quarter_at', '<', toMs)
    .limit(1)
    .executeTakeFirst()
  return found !== undefined
}

export async function deleteBatches(db: Db, ids: string[]): Promise<void> {
  await db.deleteFrom('click_batches').where('id', 'in', ids).execute()
}
