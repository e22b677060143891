import type { Sql } from '../../../platform/db/database.ts'
import type { AuditRow, SiteTables } from '../tables.ts'

export async function insertEntry(db: Sql<SiteTables>, row: AuditRow): Promise<void> {
  await db.insertInto('audit_entries').values(row).execute()
}

export function findEntries(db: Sql<SiteTables>, before: string | undefined, limit: number): Promise<AuditRow[]> {
  const query = db.selectFrom('audit_entries').selectAll().orderBy('id', 'desc').limit(limit)
  return (before ? query.where('id', '<', before) : query).execute()
}
