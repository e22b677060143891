import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { ExtensionRow } from './tables.ts'

type Db = Sql<JudgeTables>

export async function selectExtensionsOf(db: Db, assignmentIds: string[], userIds: string[]): Promise<ExtensionRow[]> {
  if (assignmentIds.length === 0 || userIds.length === 0) return []
  const extensions = db.selectFrom('assignment_extensions').selectAll().where('assignment_id', 'in', assignmentIds)
  return extensions.where('user_id', 'in', userIds).execute()
}

export type NamedExtension = Pick<ExtensionRow, 'user_id' | 'note'> & { due_at: number; name: string }

/** Of those who are still in the course. */
export function selectExtensions(
  db: Db,
  { id, course_id }: { id: string; course_id: string },
  after: string,
  limit: number,
): Promise<NamedExtension[]> {
  return db
    .selectFrom('assignment_extensions as extension')
    .innerJoin('course_members as member', 'member.user_id', 'extension.user_id')
    .select(['extension.user_id', 'due_at', 'note', 'name'])
    .where('assignment_id', '=', id)
    .where('course_id', '=', course_id)
    .where('due_at', 'is not', null)
    .where('extension.user_id', '>', after)
    .orderBy('extension.user_id')
    .limit(limit)
    .$narrowType<{ due_at: number }>()
    .execute()
}

export async function putExtension(db: Db, row: Omit<ExtensionRow, 'extra_minutes'>): Promise<void> {
  await db
    .insertInto('assignment_extensions')
    .values({ ...row, extra_minutes: 0 })
    .onConflict((c) => c.columns(['assignment_id', 'user_id']).doUpdateSet({ due_at: row.due_at, note: row.note }))
    .execute()
}

/** Everyone's, unless a student is named. False if there was none. */
export async function deleteExtensions(db: Db, assignmentId: string, userId?: string): Promise<boolean> {
  const all = db.deleteFrom('assignment_extensions').where('assignment_id', '=', assignmentId)
  return (await (userId ? all.where('user_id', '=', userId) : all).executeTakeFirst()).numDeletedRows > 0
}
