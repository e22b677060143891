import type { Sql } from '../../../../platform/db/database.ts'
import type { SafetyTables, SweepRow } from '../tables.ts'

type Db = Sql<SafetyTables>

export async function putSweep(db: Db, row: SweepRow): Promise<void> {
  await db
    .insertInto('link_sweeps')
    .values(row)
    .onConflict((c) => c.column('subject').doUpdateSet(row))
    .execute()
}

export function findSweep(db: Db, subject: string): Promise<SweepRow | undefined> {
  return db.selectFrom('link_sweeps').selectAll().where('subject', '=', subject).executeTakeFirst()
}

export function findNewestSweeps(db: Db, limit: number): Promise<SweepRow[]> {
  return db
    .selectFrom('link_sweeps')
    .selectAll()
    .where('scope', '!=', 'all')
    .orderBy('id', 'desc')
    .limit(limit)
    .execute()
}

/** False when the sweep was replaced, or another worker has moved it on. */
export async function updateSweep(db: Db, { id, position }: SweepRow, update: Partial<SweepRow>): Promise<boolean> {
  const query = db
    .updateTable('link_sweeps')
    .set(update)
    .where((eb) => eb.and({ id, position }))
  return (await query.executeTakeFirst()).numUpdatedRows > 0
}
