import { type Page, toTime } from '../../../../contracts/common.ts'
import {
  type CourseMember,
  type CourseStaffMember,
  MAX_COURSE_STAFF,
  type StudentQuery,
} from '../../../../contracts/judge/courses/members.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { idCursor, toPage } from '../../../../platform/paging.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import type { CourseAccess } from '../access.ts'
import { loadClasses } from './classes.ts'
import { readGoverned } from './passwords.ts'
import { STAFF, selectMembers } from './store.ts'

const NAMED_TEACHERS = 5

export async function listStudents(
  { db, directory }: JudgeContext,
  access: CourseAccess,
  { q, class_id, cursor, limit }: StudentQuery,
): Promise<Page<CourseMember>> {
  const { id } = access.course
  const filter = { text: q, classId: class_id === 'none' ? null : class_id, after: idCursor(cursor) }
  const rows = await selectMembers(db.primary, id, { ...filter, roles: ['student'], limit: limit + 1 })
  const [users, classOf] = await Promise.all([
    directory.load(rows.map((row) => row.user_id)),
    loadClasses(db.primary, id),
  ])
  const governed = await readGoverned(db.primary, access, [...users.values()])
  return toPage(
    rows,
    limit,
    (row) => row.user_id,
    ({ user_id, name, role, class_id, joined_at }) => ({
      ...{ id: user_id, username: users.get(user_id)?.username ?? '', name, role, class: classOf(class_id) },
      ...{ joined_at: toTime(joined_at), can_reset_password: governed.has(user_id) },
    }),
  )
}

/** Teachers first. */
export async function listStaff(
  { db, directory }: JudgeContext,
  { course }: CourseAccess,
): Promise<CourseStaffMember[]> {
  const rows = await selectMembers(db.primary, course.id, { roles: STAFF, limit: MAX_COURSE_STAFF })
  const users = await directory.load(rows.map((row) => row.user_id))
  return rows
    .map(({ user_id, name, role }) => ({ id: user_id, username: users.get(user_id)?.username ?? '', name, role }))
    .sort((a, b) => STAFF.indexOf(b.role) - STAFF.indexOf(a.role))
}

/** So that someone who is asked to join knows by whom. */
export async function nameTeachers(db: Sql<JudgeTables>, courseId: string): Promise<string[]> {
  return (await selectMembers(db, courseId, { roles: ['teacher'], limit: NAMED_TEACHERS })).map(({ name }) => name)
}
