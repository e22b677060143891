import type { ReportStatus } from '../../../contracts/reports.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { ReportRow, SiteTables } from '../tables.ts'

type Db = Sql<SiteTables>

/** Does nothing while the reporter has an open report of that thing. */
export async function insertReport(db: Db, row: ReportRow): Promise<void> {
  await db
    .insertInto('reports')
    .values(row)
    .onConflict((c) => c.doNothing())
    .execute()
}

export function findReport(db: Db, id: string): Promise<ReportRow | undefined> {
  return db.selectFrom('reports').selectAll().where('id', '=', id).executeTakeFirst()
}

export async function countOpenReports(db: Db, kind: string, subject: string): Promise<number> {
  const query = db.selectFrom('reports').select('id')
  return (await query.where((eb) => eb.and({ kind, subject, status: 'open' })).execute()).length
}

export async function findReports(
  db: Db,
  kinds: string[],
  status: ReportStatus,
  before: string | undefined,
  limit: number,
): Promise<ReportRow[]> {
  if (kinds.length === 0) return []
  const query = db.selectFrom('reports').selectAll().where('status', '=', status).where('kind', 'in', kinds)
  return (before ? query.where('id', '<', before) : query).orderBy('id', 'desc').limit(limit).execute()
}

/** False when none was open. */
export async function closeReports(db: Db, kind: string, subjects: string[], status: ReportStatus): Promise<boolean> {
  if (subjects.length === 0) return false
  const { numUpdatedRows } = await db
    .updateTable('reports')
    .set({ status, reporter_key: null })
    .where((eb) => eb.and({ kind, status: 'open' }))
    .where('subject', 'in', subjects)
    .executeTakeFirst()
  return numUpdatedRows > 0
}
