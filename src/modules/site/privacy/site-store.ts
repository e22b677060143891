import type { Sql } from '../../../platform/db/database.ts'
import type { MessageRow, ThreadRow } from '../messages/tables.ts'
import type { AuditRow, NotificationRow, ReportRow, SiteTables } from '../tables.ts'

type Db = Sql<SiteTables>

const SCANNED_ROWS = 500

export function selectOwnThreads(db: Db, userId: string, after: string, limit: number): Promise<ThreadRow[]> {
  const threads = db.selectFrom('staff_threads').selectAll().where('user_id', '=', userId)
  return threads.where('id', '>', after).orderBy('id').limit(limit).execute()
}

/** A thread's length is limited. */
export function selectThreadMessages(
  db: Db,
  threadId: string,
): Promise<Pick<MessageRow, 'author_id' | 'text' | 'created_at'>[]> {
  const messages = db.selectFrom('staff_messages').select(['author_id', 'text', 'created_at'])
  return messages.where('thread_id', '=', threadId).orderBy('position').execute()
}

export function scanReports(db: Db, after: string): Promise<Omit<ReportRow, 'evidence' | 'reporter_key'>[]> {
  const reports = db
    .selectFrom('reports')
    .select(['id', 'kind', 'subject', 'status', 'reason', 'note', 'reporter_id', 'owner_id', 'created_at'])
  return reports.where('id', '>', after).orderBy('id').limit(SCANNED_ROWS).execute()
}

export function scanNotifications(db: Db, after: string): Promise<NotificationRow[]> {
  return db.selectFrom('notifications').selectAll().where('id', '>', after).orderBy('id').limit(SCANNED_ROWS).execute()
}

export function scanAudit(db: Db, after: string): Promise<AuditRow[]> {
  return db.selectFrom('audit_entries').selectAll().where('id', '>', after).orderBy('id').limit(SCANNED_ROWS).execute()
}

export async function deleteRows(
  db: Db,
  table: 'notifications' | 'reports' | 'staff_threads',
  ids: string[],
): Promise<void> {
  if (ids.length > 0) await db.deleteFrom(table).where('id', 'in', ids).execute()
}

export async function forgetReporter(db: Db, ids: string[]): Promise<void> {
  if (ids.length === 0) return
  await db
    .updateTable('reports')
    .set({ reporter_id: null, reporter_key: null, note: '' })
    .where('id', 'in', ids)
    .execute()
}

export async function passReport(db: Db, id: string, ownerId: string): Promise<void> {
  await db.updateTable('reports').set({ owner_id: ownerId }).where('id', '=', id).execute()
}

export async function rewordEntry(db: Db, { id, subject, reason }: AuditRow): Promise<void> {
  await db.updateTable('audit_entries').set({ subject, reason }).where('id', '=', id).execute()
}
