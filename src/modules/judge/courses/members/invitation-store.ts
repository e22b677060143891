import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { CourseInvitationRow } from './tables.ts'

type Db = Sql<JudgeTables>

export async function putInvitation(db: Db, row: CourseInvitationRow): Promise<void> {
  const { role, class_id, name } = row
  const insert = db.insertInto('course_invitations').values(row)
  await insert.onConflict((c) => c.columns(['course_id', 'user_id']).doUpdateSet({ role, class_id, name })).execute()
}

export async function findInvitations(db: Db, courseId: string, userIds: string[]): Promise<CourseInvitationRow[]> {
  if (userIds.length === 0) return []
  const invitations = db.selectFrom('course_invitations').selectAll().where('course_id', '=', courseId)
  return invitations.where('user_id', 'in', userIds).execute()
}

export function selectInvitees(db: Db, courseId: string, after: string, limit: number): Promise<CourseInvitationRow[]> {
  const invitations = db.selectFrom('course_invitations').selectAll().where('course_id', '=', courseId)
  return invitations.where('user_id', '>', after).orderBy('user_id').limit(limit).execute()
}

export function selectInvitationsOf(
  db: Db,
  userId: string,
  after: string,
  limit: number,
): Promise<{ id: string; title: string; term: string; role: CourseInvitationRow['role'] }[]> {
  return db
    .selectFrom('course_invitations')
    .innerJoin('courses', 'courses.id', 'course_id')
    .select(['id', 'title', 'term', 'role'])
    .where('user_id', '=', userId)
    .where('archived_at', 'is', null)
    .where('id', '>', after)
    .orderBy('id')
    .limit(limit)
    .execute()
}
