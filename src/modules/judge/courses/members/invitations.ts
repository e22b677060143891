import type { Page, PageQuery } from '../../../../contracts/common.ts'
import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type {
  CourseInvitation,
  CourseInvitee,
  NewCourseInvitation,
} from '../../../../contracts/judge/courses/members.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import { idCursor, toPage } from '../../../../platform/paging.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeTables } from '../../tables.ts'
import { type CourseAccess, requireUnarchived } from '../access.ts'
import { newMemberRow } from '../new-rows.ts'
import type { CourseRow } from '../setup/tables.ts'
import { findMember } from '../store.ts'
import { admit, requireWithinLimit } from './changes.ts'
import { loadClasses, requireClassField } from './classes.ts'
import type { MembersContext } from './context.ts'
import { findInvitations, putInvitation, selectInvitationsOf, selectInvitees } from './invitation-store.ts'
import { nameTeachers } from './list.ts'
import { deletePeople, findDeparture } from './store.ts'
import type { CourseInvitationRow } from './tables.ts'

/** Someone who declines is not notified again. The caller holds the course. */
export async function sendInvitation(
  { notify }: MembersContext,
  tx: Tx<JudgeTables>,
  { id, title }: CourseRow,
  invitation: Omit<CourseInvitationRow, 'course_id'>,
): Promise<void> {
  await putInvitation(tx, { ...invitation, course_id: id })
  const occasion = `${id} ${invitation.role}`
  await notify.invited(tx, [invitation.user_id], { values: { title }, path: '/courses', occasion })
}

export async function invite(
  context: MembersContext,
  { course, viewer }: CourseAccess,
  { username, role, class_id }: NewCourseInvitation,
): Promise<void> {
  await context.limits.invitations.consume(viewer.id)
  const user = await context.directory.findByName(username)
  if (!user || user.isSuspended) throw new Refusal('user_not_found')
  await context.db.transaction(async (tx) => {
    await requireUnarchived(tx, course.id)
    if (await findMember(tx, course.id, user.id)) {
      throw invalidFields({
        field: 'username',
        code: 'course_member_already',
        message: 'They are in the course already',
      })
    }
    await requireClassField(tx, course.id, class_id)
    const before = await findDeparture(tx, course.id, user.id)
    const place = {
      class_id: role === 'student' ? (class_id ?? before?.class_id ?? null) : null,
      name: before?.name ?? '',
    }
    await sendInvitation(context, tx, course, { user_id: user.id, role, ...place })
    await requireWithinLimit(tx, course.id, role)
    await context.audit.record(tx, viewer, `judge.course-invite-${role}`, course.title, `@${user.username}`)
    await context.courseTopics.staff.publishOnCommit(tx, course.id, { kind: 'members' })
  })
}

export async function listInvitees(
  { db, directory }: MembersContext,
  { course }: CourseAccess,
  { cursor, limit }: PageQuery,
): Promise<Page<CourseInvitee>> {
  const rows = await selectInvitees(db.primary, course.id, idCursor(cursor) ?? '', limit + 1)
  const users = await directory.load(rows.map((row) => row.user_id))
  const classOf = await loadClasses(db.primary, course.id)
  return toPage(
    rows,
    limit,
    (row) => row.user_id,
    ({ user_id: id, name, role, class_id }) => {
      const { username = '', displayName = '' } = users.get(id) ?? {}
      return { id, username, name: name || displayName, role, class: classOf(class_id) }
    },
  )
}

export async function listInvitations(
  { db }: MembersContext,
  user: User,
  { cursor, limit }: PageQuery,
): Promise<Page<CourseInvitation>> {
  const rows = await selectInvitationsOf(db.primary, user.id, idCursor(cursor) ?? '', limit + 1)
  const named = await Promise.all(
    rows.map(async (row) => ({ ...row, teachers: await nameTeachers(db.primary, row.id) })),
  )
  return toPage(
    named,
    limit,
    (row) => row.id,
    (row) => row,
  )
}

export async function acceptInvitation(context: MembersContext, user: User, course_id: string): Promise<void> {
  const missing = new Refusal('course_invitation_not_found')
  // Asked first as well, so that nobody learns of a course that did not invite them.
  if ((await findInvitations(context.db.primary, course_id, [user.id])).length === 0) throw missing
  await context.db.transaction(async (tx) => {
    await requireUnarchived(tx, course_id)
    const [invitation] = await findInvitations(tx, course_id, [user.id])
    if (!invitation) throw missing
    const { role, class_id, name } = invitation
    const member = newMemberRow(context, user, { course_id, role, class_id, name: name || user.displayName })
    await admit(context, tx, course_id, [member])
  })
}

/** For declining and for withdrawing. */
export function dropInvitation({ db, courseTopics }: MembersContext, courseId: string, userId: string): Promise<void> {
  return db.transaction(async (tx) => {
    if (!(await deletePeople(tx, 'course_invitations', courseId, [userId])))
      throw new Refusal('course_invitation_not_found')
    await courseTopics.staff.publishOnCommit(tx, courseId, { kind: 'members' })
  })
}
