import type { Sql } from '../../../platform/db/database.ts'
import type { ClickBatchRow, ClickHourRow, ClickTables, ClickTotalRow } from './tables.ts'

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
  await db.insertInto('uncounted_click_batches').values({ id }).execute()
}

/** Oldest first. */
export async function findUncountedIds(db: Db, limit: number): Promise<string[]> {
  const rows = await db.selectFrom('uncounted_click_batches').select('id').orderBy('id').limit(limit).execute()
  return rows.map((row) => row.id)
}

export function findBatches(db: Db, ids: string[]): Promise<ClickBatchRow[]> {
  return db.selectFrom('click_batches').selectAll().where('id', 'in', ids).execute()
}

/** Returns those of the ids that no other process has claimed. */
export async function claimUncounted(db: Db, ids: string[]): Promise<string[]> {
  const rows = await db.deleteFrom('uncounted_click_batches').where('id', 'in', ids).returning('id').execute()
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

export async function addToHours(db: Db, rows: ClickHourRow[]): Promise<void> {
  await db
    .insertInto('click_hours')
    .values(rows)
    .onConflict((c) =>
      c.columns(['short_key', 'link_id', 'hour_at']).doUpdateSet((eb) => ({
        people: eb('click_hours.people', '+', eb.ref('excluded.people')),
        bots: eb('click_hours.bots', '+', eb.ref('excluded.bots')),
      })),
    )
    .execute()
}

export async function findTotals(db: Db, shortKeys: string[]): Promise<ClickTotalRow[]> {
  if (shortKeys.length === 0) return []
  return db.selectFrom('click_totals').selectAll().where('short_key', 'in', shortKeys).execute()
}

export async function findCountedIdsBefore(db: Db, id: string, limit: number): Promise<string[]> {
  const rows = await db
    .selectFrom('click_batches')
    .select('id')
    .where('id', '<', id)
    .where('id', 'not in', db.selectFrom('uncounted_click_batches').select('id'))
    .limit(limit)
    .execute()
  return rows.map((row) => row.id)
}

export async function deleteBatches(db: Db, ids: string[]): Promise<void> {
  await db.deleteFrom('click_batches').where('id', 'in', ids).execute()
}
