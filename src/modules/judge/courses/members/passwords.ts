import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { Refusal } from '../../../../contracts/errors.ts'
import type { StudentSlip, StudentSlips } from '../../../../contracts/judge/courses/members.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { generatePassword, passwordStamp, type User } from '../../../accounts/index.ts'
import type { JudgeTables } from '../../tables.ts'
import type { CourseAccess } from '../access.ts'
import { selectGoverned, updateRosterAccount } from './account-store.ts'
import { byNumbers } from './class-store.ts'
import { loadClasses } from './classes.ts'
import type { MembersContext } from './context.ts'
import { withMember } from './members.ts'
import { selectMembers } from './store.ts'
import type { RosterAccountRow } from './tables.ts'

const READ_AT_ONCE = 200

/** Of these students of the course, those whose password the viewer may know and reset. */
export async function readGoverned(
  db: Sql<JudgeTables>,
  { course, viewer, role }: CourseAccess,
  students: User[],
): Promise<Map<string, RosterAccountRow>> {
  if (role !== 'teacher' || course.archived_at !== null) return new Map()
  const plain = students.flatMap((user) => (user.role === 'user' && !user.isSuspended ? user.id : []))
  const rows = await selectGoverned(db, { courseId: course.id, teacherId: viewer.id }, plain)
  return new Map(rows.map((row) => [row.user_id, row]))
}

export async function resetPassword(
  context: MembersContext,
  access: CourseAccess,
  userId: string,
): Promise<StudentSlip> {
  const { course, viewer } = access
  const { password, hash } = await generatePassword()
  return withMember(context, access, userId, async (tx, { name, class_id }, user) => {
    const isGoverned = (await readGoverned(tx, access, [user])).has(userId)
    if (!isGoverned || !(await context.issuedAccounts.resetPassword(tx, userId, hash))) {
      throw new Refusal('course_account_not_yours', 'Only an account that your roster made, and that has no role')
    }
    const sealed_password = context.seal.close(userId, password)
    await updateRosterAccount(tx, userId, { sealed_password, password_stamp: passwordStamp(hash) })
    await context.audit.record(tx, viewer, 'judge.course-reset-password', course.title, `@${user.username}`)
    await context.notify.reset(tx, [userId], { values: { title: course.title }, path: '/settings' })
    const className = (await loadClasses(tx, course.id))(class_id)?.name ?? ''
    return { id: userId, username: user.username, name, class: className, password }
  })
}

/** Passwords are shown only once that is on the audit log. One that a student chose is never known here. */
export async function readSlips(context: MembersContext, access: CourseAccess): Promise<StudentSlips> {
  const { db, directory, issuedAccounts, seal } = context
  const { course, viewer } = access
  const classOf = await loadClasses(db.primary, course.id)
  const slips: StudentSlip[] = []
  for (let after: string | undefined = ''; after !== undefined; await yieldToOthers()) {
    const members = await selectMembers(db.primary, course.id, { roles: ['student'], after, limit: READ_AT_ONCE })
    const users = await directory.load(members.map((member) => member.user_id))
    const governed = await readGoverned(db.primary, access, [...users.values()])
    const stamps = await issuedAccounts.readStamps([...governed.keys()])
    for (const { user_id: id, name, class_id } of members) {
      const account = governed.get(id)
      const password = account && account.password_stamp === stamps.get(id) && seal.open(id, account.sealed_password)
      const username = users.get(id)?.username ?? ''
      if (password) slips.push({ id, username, name, class: classOf(class_id)?.name ?? '', password })
    }
    after = members[READ_AT_ONCE - 1]?.user_id
  }
  if (slips.length > 0) {
    const subject = `${course.title} (${slips.length})`
    await db.transaction((tx) => context.audit.record(tx, viewer, 'judge.course-read-slips', subject))
  }
  slips.sort((a, b) => (a.class === b.class ? byNumbers(a.username, b.username) : byNumbers(a.class, b.class)))
  return { login_url: `${context.publicUrl()}/app/login`, slips }
}
