import { Refusal } from '../../../../contracts/errors.ts'
import { type CourseRole, MAX_STUDENTS } from '../../../../contracts/judge/courses/courses.ts'
import { MAX_COURSE_STAFF } from '../../../../contracts/judge/courses/members.ts'
import type { Sql, Tx } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import { remarkCourse } from '../marks/hooks.ts'
import type { MembersContext } from './context.ts'
import { countPeople, deletePeople, insertMembers, STAFF } from './store.ts'
import type { CourseMemberRow } from './tables.ts'

/** Call it, holding the course, when people have come, gone, or got another name, class or role. */
export async function membersChanged(context: MembersContext, tx: Tx<JudgeTables>, courseId: string): Promise<void> {
  await context.courseTopics.staff.publishOnCommit(tx, courseId, { kind: 'members' })
  await remarkCourse(context, tx, courseId)
}

/** An invitation keeps a place, so that accepting one never fails for want of room. */
export async function countPlaces(db: Sql<JudgeTables>, courseId: string, role: CourseRole): Promise<number> {
  const roles = role === 'student' ? [role] : STAFF
  const members = await countPeople(db, 'course_members', courseId, roles)
  return members + (await countPeople(db, 'course_invitations', courseId, roles))
}

/** Call it after adding, while the course is held. */
export async function requireWithinLimit(tx: Tx<JudgeTables>, courseId: string, role: CourseRole): Promise<void> {
  const [limit, what] = role === 'student' ? [MAX_STUDENTS, 'students'] : [MAX_COURSE_STAFF, 'staff']
  if ((await countPlaces(tx, courseId, role)) > limit) {
    throw new Refusal('course_full', `A course has at most ${limit} ${what}`)
  }
}

/** The caller holds the course, and knows that they are not in it. */
export async function admit(
  context: MembersContext,
  tx: Tx<JudgeTables>,
  courseId: string,
  rows: CourseMemberRow[],
): Promise<void> {
  if (rows.length === 0) return
  const ids = rows.map((row) => row.user_id)
  await insertMembers(tx, rows)
  await deletePeople(tx, 'course_invitations', courseId, ids)
  await deletePeople(tx, 'course_departures', courseId, ids)
  await membersChanged(context, tx, courseId)
}
