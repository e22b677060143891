import { invalidFields } from '../../../../contracts/errors.ts'
import type { CourseRosterCounts, CourseRosterOutcome } from '../../../../contracts/judge/courses/members.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import { generatePassword, hashPassword, passwordStamp } from '../../../accounts/index.ts'
import { nameKey } from '../../rosters/check-rows.ts'
import { mapSlices } from '../../rosters/slices.ts'
import type { JudgeTables } from '../../tables.ts'
import { type CourseAccess, requireUnarchived } from '../access.ts'
import { memberSearchText, newMemberRow } from '../new-rows.ts'
import { findMember } from '../store.ts'
import { insertRosterAccounts } from './account-store.ts'
import { admit, membersChanged, requireWithinLimit } from './changes.ts'
import { ensureClasses } from './classes.ts'
import type { MembersContext } from './context.ts'
import { sendInvitation } from './invitations.ts'
import { countOutcomes, type PlannedStudent, type RosterPlan, SHOWN_ROWS } from './plan-roster.ts'
import { updateMembers } from './store.ts'
import type { CourseMemberRow, RosterAccountRow } from './tables.ts'

/** So many students are written in one transaction, which on SQLite holds the event loop. */
const SLICE_STUDENTS = 25

interface ReadyStudent extends PlannedStudent {
  /** Of an account that is to be made. */
  secret?: { password: string; hash: string }
}

/** One hash at a time, so that people who log in meanwhile wait for at most one. */
async function prepare({ stopping }: MembersContext, plan: RosterPlan): Promise<ReadyStudent[]> {
  const ready: ReadyStudent[] = []
  for (const student of plan.students) {
    stopping.throwIfAborted()
    const password = plan.usesGivenPasswords ? student.row.password : ''
    if (student.outcome !== 'new') ready.push(student)
    else if (password) ready.push({ ...student, secret: { password, hash: await hashPassword(password) } })
    else ready.push({ ...student, secret: await generatePassword() })
  }
  return ready
}

/** A row that someone has overtaken since the plan, by taking its username or joining, changes nothing. */
async function writeSlice(
  context: MembersContext,
  tx: Tx<JudgeTables>,
  { course, viewer }: CourseAccess,
  slice: ReadyStudent[],
): Promise<CourseRosterOutcome[]> {
  const course_id = course.id
  const classNames = slice.flatMap(({ outcome, className }) => (outcome === 'unchanged' ? [] : className))
  const classIds = await ensureClasses(context, tx, course_id, classNames)
  const members: CourseMemberRow[] = []
  const accounts: RosterAccountRow[] = []

  async function write({ row, username, className, user: known, outcome, secret }: ReadyStudent): Promise<boolean> {
    const class_id = classIds.get(nameKey(className)) ?? null
    // The real name stays inside the course: a display name is public.
    const account = secret && { username, displayName: '', passwordHash: secret.hash }
    const user = account ? await context.issuedAccounts.create(tx, account) : known
    if (!user || outcome === 'unchanged') return false
    const member = known && (await findMember(tx, course_id, user.id))
    if (outcome === 'updated') {
      if (member?.role !== 'student') return false
      const name = row.name || member.name
      const change = { name, class_id: class_id ?? member.class_id, search_text: memberSearchText(name, user.username) }
      await updateMembers(tx, course_id, [user.id], change)
    } else if (member) {
      return false
    } else if (outcome === 'invited') {
      await sendInvitation(context, tx, course, { user_id: user.id, role: 'student', class_id, name: row.name })
    } else {
      members.push(
        newMemberRow(context, user, { course_id, role: 'student', class_id, name: row.name || user.displayName }),
      )
    }
    if (secret) {
      const sealed = {
        sealed_password: context.seal.close(user.id, secret.password),
        password_stamp: passwordStamp(secret.hash),
      }
      accounts.push({ user_id: user.id, course_id, made_by: viewer.id, ...sealed })
    }
    return true
  }

  const outcomes: CourseRosterOutcome[] = []
  for (const student of slice) outcomes.push((await write(student)) ? student.outcome : 'unchanged')
  await insertRosterAccounts(tx, accounts)
  await admit(context, tx, course_id, members)
  if (outcomes.includes('updated')) await membersChanged(context, tx, course_id)
  await requireWithinLimit(tx, course_id, 'student')
  await context.courseTopics.staff.publishOnCommit(tx, course_id, { kind: 'members' })
  return outcomes
}

/**
 * A file with a fault changes nothing. Every student is written whole, and is known to the next plan, so an import that
 * is cut short is finished by sending the file again.
 */
export async function importRoster(
  context: MembersContext,
  access: CourseAccess,
  plan: RosterPlan,
): Promise<CourseRosterCounts> {
  const { course, viewer } = access
  if (plan.faults.length > 0) {
    const shown = plan.faults.slice(0, SHOWN_ROWS)
    throw invalidFields(...shown.map(({ message }) => ({ field: 'file', code: 'course_roster_row', message })))
  }
  const students = await prepare(context, plan)
  const outcomes = await mapSlices(students, SLICE_STUDENTS, (slice) =>
    context.db.transaction(async (tx) => {
      await requireUnarchived(tx, course.id)
      const subject = `${course.title} (${students.length})`
      if (slice[0] === students[0]) await context.audit.record(tx, viewer, 'judge.course-roster', subject)
      return writeSlice(context, tx, access, slice)
    }),
  )
  return countOutcomes(outcomes)
}
