import { Refusal } from '../../../../contracts/errors.ts'
import type { JoinCode, Joining, JoinPreview } from '../../../../contracts/judge/courses/members.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import { foldCode, newJoinCode } from '../../rosters/codes.ts'
import type { JudgeTables } from '../../tables.ts'
import { type CourseAccess, requireUnarchived } from '../access.ts'
import { newMemberRow } from '../new-rows.ts'
import { findCourseByCode, updateCourse } from '../setup/store.ts'
import type { CourseRow } from '../setup/tables.ts'
import { findMember } from '../store.ts'
import { admit, requireWithinLimit } from './changes.ts'
import { selectClasses } from './class-store.ts'
import { requireClassField } from './classes.ts'
import type { MembersContext } from './context.ts'
import { findInvitations } from './invitation-store.ts'
import { nameTeachers } from './list.ts'
import { findDeparture } from './store.ts'
import type { CourseInvitationRow } from './tables.ts'

type Place = Pick<CourseInvitationRow, 'role' | 'class_id' | 'name'>

/** The code is in the fragment, which a browser does not send, so it stays out of logs. */
export const joinPath = (code: string): string => `/app/courses/join#${code}`

export function describeCode({ publicUrl }: MembersContext, code: string | null): JoinCode {
  return { code, url: code && publicUrl() + joinPath(code) }
}

/** Either way, the code that was there stops working. */
export function setJoining(
  context: MembersContext,
  { course, viewer }: CourseAccess,
  isOpen: boolean,
): Promise<JoinCode> {
  const join_code = isOpen ? newJoinCode() : null
  return context.db.transaction(async (tx) => {
    await requireUnarchived(tx, course.id)
    await updateCourse(tx, course.id, { join_code })
    await context.audit.record(tx, viewer, `judge.course-${isOpen ? 'renew' : 'close'}-code`, course.title)
    await context.courseTopics.staff.publishOnCommit(tx, course.id, { kind: 'members' })
    return describeCode(context, join_code)
  })
}

/** Counted first, so that a burst of guesses cannot outrun the limit. */
async function requireByCode({ db, limits }: MembersContext, user: User, code: string): Promise<CourseRow> {
  await limits.guesses.consume(user.id)
  const course = await findCourseByCode(db.primary, foldCode(code))
  if (!course) throw new Refusal('course_code_wrong')
  await limits.guesses.refund(user.id)
  return course
}

/** The place that the course has for someone who is not in it, if it knows them. */
async function findPlace(db: Sql<JudgeTables>, courseId: string, userId: string): Promise<Place | undefined> {
  const [invitation] = await findInvitations(db, courseId, [userId])
  if (invitation) return invitation
  const departure = await findDeparture(db, courseId, userId)
  if (departure?.was_removed) throw new Refusal('course_removed_from')
  return departure && { ...departure, role: 'student' }
}

export async function previewJoining(context: MembersContext, user: User, code: string): Promise<JoinPreview> {
  const db = context.db.primary
  const { id, title, term } = await requireByCode(context, user, code)
  const member = await findMember(db, id, user.id)
  const classes = member || (await findPlace(db, id, user.id)) ? [] : await selectClasses(db, id)
  return {
    ...{ id, title, term, teachers: await nameTeachers(db, id), is_member: member !== undefined },
    classes: classes.map(({ id, name }) => ({ id, name })),
  }
}

/** Gives the course's id. Joining again changes nothing. */
export async function joinCourse(context: MembersContext, user: User, joining: Joining): Promise<string> {
  const { id, join_code } = await requireByCode(context, user, joining.code)
  await context.limits.joins.consume(user.id)
  await context.db.transaction(async (tx) => {
    if ((await requireUnarchived(tx, id)).join_code !== join_code) throw new Refusal('course_code_wrong')
    if (await findMember(tx, id, user.id)) return
    const place = await findPlace(tx, id, user.id)
    const { role, class_id, name }: Place = place ?? { role: 'student', class_id: joining.class_id, name: '' }
    await requireClassField(tx, id, class_id)
    await admit(context, tx, id, [
      newMemberRow(context, user, { course_id: id, role, class_id, name: name || user.displayName }),
    ])
    await requireWithinLimit(tx, id, role)
  })
  return id
}
