import type { Sql } from '../../../../platform/db/database.ts'
import type { ClearanceRow, SafetyTables, SweepRow, TakeDownRow } from '../tables.ts'

type Db = Sql<SafetyTables>

export async function insertTakeDown(db: Db, row: TakeDownRow): Promise<void> {
  await db.insertInto('link_take_downs').values(row).execute()
}

/** Puts the take-downs of these links under a sweep, except those that an admin made one by one. */
export async function adoptTakeDowns(db: Db, linkIds: string[], { subject, reason }: SweepRow): Promise<void> {
  if (linkIds.length === 0) return
  await db
    .updateTable('link_take_downs')
    .set({ cause: 'admin', reason, swept_for: subject })
    .where('link_id', 'in', linkIds)
    .where((eb) => eb('cause', '!=', 'admin').or('swept_for', '!=', ''))
    .execute()
}

export async function updateTakeDowns(db: Db, linkIds: string[], update: Partial<TakeDownRow>): Promise<void> {
  if (linkIds.length > 0) await db.updateTable('link_take_downs').set(update).where('link_id', 'in', linkIds).execute()
}

/** False when it is gone, or has another cause than when it was read. */
export async function deleteTakeDown(db: Db, { id, cause, swept_for }: TakeDownRow): Promise<boolean> {
  const query = db.deleteFrom('link_take_downs').where((eb) => eb.and({ id, cause, swept_for }))
  return (await query.executeTakeFirst()).numDeletedRows > 0
}

export async function findTakeDownsOf(db: Db, linkIds: string[]): Promise<TakeDownRow[]> {
  if (linkIds.length === 0) return []
  return db.selectFrom('link_take_downs').selectAll().where('link_id', 'in', linkIds).execute()
}

/** Newest first. */
export function findTakeDowns(
  db: Db,
  filter: Partial<Pick<TakeDownRow, 'cause' | 'swept_for'>>,
  before: string | undefined,
  limit: number,
): Promise<TakeDownRow[]> {
  const query = db
    .selectFrom('link_take_downs')
    .selectAll()
    .where((eb) => eb.and(filter))
  return (before ? query.where('id', '<', before) : query).orderBy('id', 'desc').limit(limit).execute()
}

export async function putClearance(db: Db, row: ClearanceRow): Promise<void> {
  await db
    .insertInto('link_clearances')
    .values(row)
    .onConflict((c) => c.column('link_id').doUpdateSet(row))
    .execute()
}

export async function findClearances(db: Db, linkIds: string[]): Promise<ClearanceRow[]> {
  if (linkIds.length === 0) return []
  return db.selectFrom('link_clearances').selectAll().where('link_id', 'in', linkIds).execute()
}
