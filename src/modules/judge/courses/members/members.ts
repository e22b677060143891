import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { MemberChange, StudentMove } from '../../../../contracts/judge/courses/members.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeTables } from '../../tables.ts'
import { type CourseAccess, requireUnarchived } from '../access.ts'
import { followExams } from '../exams/hooks.ts'
import { memberSearchText } from '../new-rows.ts'
import { findMember } from '../store.ts'
import { membersChanged } from './changes.ts'
import { loadClasses, requireClassField } from './classes.ts'
import type { MembersContext } from './context.ts'
import { countPeople, deletePeople, insertDeparture, selectMembers, updateMembers } from './store.ts'
import type { CourseMemberRow } from './tables.ts'

/** Runs `change` with the course held. */
export async function withMember<Result>(
  context: MembersContext,
  { course }: CourseAccess,
  userId: string,
  change: (tx: Tx<JudgeTables>, member: CourseMemberRow, user: User) => Promise<Result>,
): Promise<Result> {
  const user = await context.directory.findById(userId)
  return context.db.transaction(async (tx) => {
    await requireUnarchived(tx, course.id)
    const member = await findMember(tx, course.id, userId)
    if (!member || !user) throw new Refusal('course_member_not_found')
    return change(tx, member, user)
  })
}

async function requireOtherTeacher(tx: Tx<JudgeTables>, { course_id, role }: CourseMemberRow): Promise<void> {
  if (role === 'teacher' && (await countPeople(tx, 'course_members', course_id, [role])) === 1) {
    throw new Refusal('course_last_teacher')
  }
}

export function changeMember(
  context: MembersContext,
  access: CourseAccess,
  userId: string,
  change: MemberChange,
): Promise<void> {
  const { course, viewer } = access
  return withMember(context, access, userId, async (tx, member, { username }) => {
    const { name = member.name, role = member.role, class_id = member.class_id } = change
    const record = (action: string, detail = ''): Promise<void> =>
      context.audit.record(tx, viewer, `judge.course-${action}`, course.title, `@${username} ${detail}`.trim())
    if ((role === 'student') !== (member.role === 'student')) {
      const message = 'Students and staff do not change places. Remove them, then invite them'
      throw invalidFields({ field: 'role', code: 'course_role_fixed', message })
    }
    if (role !== member.role) {
      await requireOtherTeacher(tx, member)
      await record(`make-${role}`)
    }
    if (class_id !== member.class_id) {
      if (role !== 'student')
        throw invalidFields({ field: 'class_id', code: 'invalid', message: 'Staff have no class' })
      await requireClassField(tx, course.id, class_id)
      await record('move', (await loadClasses(tx, course.id))(class_id)?.name)
    }
    await updateMembers(tx, course.id, [userId], {
      name,
      role,
      class_id,
      search_text: memberSearchText(name, username),
    })
    await membersChanged(context, tx, course.id)
    await context.courseTopics.members.publishOnCommit(tx, course.id, { kind: 'members' })
  })
}

export function moveStudents(context: MembersContext, access: CourseAccess, move: StudentMove): Promise<void> {
  const { course, viewer } = access
  const { class_id } = move
  const userIds = [...new Set(move.user_ids)]
  return context.db.transaction(async (tx) => {
    await requireUnarchived(tx, course.id)
    await requireClassField(tx, course.id, class_id)
    const students = await selectMembers(tx, course.id, { roles: ['student'], userIds, limit: userIds.length })
    if (students.length < userIds.length) throw new Refusal('course_member_not_found')
    await updateMembers(tx, course.id, userIds, { class_id })
    await membersChanged(context, tx, course.id)
    await context.courseTopics.members.publishOnCommit(tx, course.id, { kind: 'members' })
    const target = (await loadClasses(tx, course.id))(class_id)?.name
    await context.audit.record(tx, viewer, 'judge.course-move', `${course.title} (${userIds.length})`, target)
  })
}

/** Their submissions, extensions and overrides stay, and count again if they come back. */
export function removeMember(context: MembersContext, access: CourseAccess, userId: string): Promise<void> {
  const { course, viewer } = access
  const isLeaving = userId === viewer.id
  return withMember(context, access, userId, async (tx, member, { username }) => {
    const { course_id, user_id, class_id, name, role } = member
    await requireOtherTeacher(tx, member)
    await deletePeople(tx, 'course_members', course.id, [userId])
    // Staff have seen the exams, so the code never makes them students.
    const was_removed = isLeaving && role === 'student' ? 0 : 1
    await insertDeparture(tx, { course_id, user_id, class_id, name, was_removed })
    await followExams(context, tx, course.id)
    await membersChanged(context, tx, course.id)
    // Otherwise the next roster would put them back unasked.
    if (isLeaving) await deletePeople(tx, 'course_accounts', course.id, [userId])
    else await context.notify.removed(tx, [userId], { values: { title: course.title }, path: '/courses' })
    const action = isLeaving ? 'judge.course-leave' : 'judge.course-remove'
    await context.audit.record(tx, viewer, action, course.title, `@${username}`)
  })
}
