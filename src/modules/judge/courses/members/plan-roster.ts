import { Username } from '../../../../contracts/accounts.ts'
import type { RosterFault, RosterOptions } from '../../../../contracts/judge/contests/accounts.ts'
import { MAX_CLASSES, MAX_STUDENTS } from '../../../../contracts/judge/courses/courses.ts'
import type {
  CourseRosterCounts,
  CourseRosterOutcome,
  CourseRosterPreview,
} from '../../../../contracts/judge/courses/members.ts'
import { foldForSearch } from '../../../../platform/db/search.ts'
import type { User } from '../../../accounts/index.ts'
import { nameKey } from '../../rosters/check-rows.ts'
import { freeUsernames, LOOK_UP_AT_ONCE, passwordFaults } from '../../rosters/new-accounts.ts'
import { faultAt, type Roster, type RosterRow } from '../../rosters/roster.ts'
import { mapSlices } from '../../rosters/slices.ts'
import { selectMadeBy } from './account-store.ts'
import { countPlaces } from './changes.ts'
import { selectClasses } from './class-store.ts'
import type { MembersContext } from './context.ts'
import { findInvitations } from './invitation-store.ts'
import { selectMembers } from './store.ts'

export const SHOWN_ROWS = 100

/** A course has no teams and no seats. */
const CONTEST_FAULTS: RosterFault['code'][] = ['same_seat', 'team_differs', 'bad_flag', 'same_id', 'bad_id']

export interface PlannedStudent {
  row: RosterRow
  username: string
  className: string
  /** Who has that username. */
  user: User | undefined
  /** The username was a deleted account's. */
  isRetired: boolean
  outcome: CourseRosterOutcome
  needsPlace: boolean
}

export interface RosterPlan {
  students: PlannedStudent[]
  newClasses: string[]
  usesGivenPasswords: boolean
  /** By row. */
  faults: RosterFault[]
}

/** Without usernames, a student is known by name, so that the same file can be sent again with latecomers added. */
async function usernamesFor(
  context: MembersContext,
  courseId: string,
  roster: Roster,
  prefix: string,
): Promise<string[]> {
  if (roster.hasUsernames) return roster.rows.map(({ username }) => username && prefix + username)
  const members = await selectMembers(context.db.primary, courseId, { roles: ['student'], limit: MAX_STUDENTS })
  const named = await mapSlices(members, LOOK_UP_AT_ONCE, async (slice) => {
    const users = await context.directory.load(slice.map((member) => member.user_id))
    return slice.map(({ name, user_id }) => [nameKey(name), users.get(user_id)?.username] as const)
  })
  const known = new Map(named)
  const free = await freeUsernames(context.confinements, prefix || 'student', roster.rows.length)
  return roster.rows.map(({ name }) => known.get(nameKey(name)) ?? free.shift() ?? '')
}

async function planSlice(
  { db, confinements }: MembersContext,
  courseId: string,
  classIds: Map<string, string>,
  slice: { row: RosterRow; username: string }[],
): Promise<PlannedStudent[]> {
  const names = slice.map(({ username }) => username.slice(0, 200))
  const [holders, retired] = await Promise.all([confinements.findHolders(names), confinements.findRetired(names)])
  const userIds = [...holders.values()].map(({ id }) => id)
  const [members, invitations, ownIds] = await Promise.all([
    selectMembers(db.primary, courseId, { userIds, limit: userIds.length }),
    findInvitations(db.primary, courseId, userIds),
    selectMadeBy(db.primary, courseId, userIds),
  ])
  return slice.map(({ row, username }) => {
    const user = holders.get(username)
    const className = row.groups[0] ?? ''
    const planned = { row, username, className, user, isRetired: retired.has(username) }
    if (!user) return { ...planned, outcome: 'new', needsPlace: true }
    const member = members.find(({ user_id }) => user_id === user.id)
    const place = member ?? invitations.find(({ user_id }) => user_id === user.id)
    const isOwn = user.role === 'user' && ownIds.includes(user.id)
    if (!place) return { ...planned, outcome: isOwn ? 'returns' : 'invited', needsPlace: true }
    const differs =
      (row.name !== '' && row.name !== place.name) ||
      (className !== '' && classIds.get(nameKey(className)) !== place.class_id)
    const outcome = place.role !== 'student' || !differs ? 'unchanged' : member ? 'updated' : 'invited'
    return { ...planned, outcome, needsPlace: false }
  })
}

function faultsOf({ row, username, user, isRetired }: PlannedStudent, { hasUsernames }: Roster): RosterFault[] {
  if (row.groups.length > 1) return [faultAt(row.number, 'several_classes', row.groups.join('; '))]
  if (!hasUsernames && row.name === '' && row.team !== '') return [faultAt(row.number, 'no_name')]
  if (user) return user.isTemporary ? [faultAt(row.number, 'username_held', username)] : []
  if (isRetired) return [faultAt(row.number, 'username_held', username)]
  return username === '' || Username.safeParse(username).success ? [] : [faultAt(row.number, 'bad_username', username)]
}

/** By account and not by spelling, since an imported `Tom` and `tom` are two people. */
function repeatsAmong(students: PlannedStudent[]): RosterFault[] {
  const firsts = new Map<string, number>()
  return students.flatMap(({ row, username, user }) => {
    const key = user?.id ?? `new ${foldForSearch(username)}`
    const first = firsts.get(key)
    if (first === undefined) firsts.set(key, row.number)
    return first === undefined || row.username === '' ? [] : faultAt(row.number, 'same_username', row.username, first)
  })
}

/** What a roster would do to the course as it is now. It writes nothing. */
export async function planRoster(
  context: MembersContext,
  courseId: string,
  roster: Roster,
  { prefix, passwords }: RosterOptions,
): Promise<RosterPlan> {
  const db = context.db.primary
  const classIds = new Map((await selectClasses(db, courseId)).map(({ id, name }) => [nameKey(name), id]))
  const usernames = await usernamesFor(context, courseId, roster, prefix)
  const rows = roster.rows.map((row, at) => ({ row, username: usernames[at] ?? '' }))
  const students = await mapSlices(rows, LOOK_UP_AT_ONCE, (slice) => planSlice(context, courseId, classIds, slice))

  const firstOfClass = new Map<string, PlannedStudent>()
  const rowFaults = await mapSlices(students, LOOK_UP_AT_ONCE, async (slice) => {
    for (const student of slice) {
      const key = student.outcome === 'unchanged' ? '' : nameKey(student.className)
      if (key !== '' && !classIds.has(key) && !firstOfClass.has(key)) firstOfClass.set(key, student)
    }
    return slice.flatMap((student) => faultsOf(student, roster))
  })
  const firsts = [...firstOfClass.values()]
  const classBeyond = firsts[Math.max(MAX_CLASSES - classIds.size, 0)]
  const room = Math.max(MAX_STUDENTS - (await countPlaces(db, courseId, 'student')), 0)
  const studentBeyond = students.filter(({ needsPlace }) => needsPlace)[room]
  const usesGivenPasswords = passwords === 'given'
  const faults = [
    ...roster.faults.filter(({ code }) => code !== 'same_username' && !CONTEST_FAULTS.includes(code)),
    ...repeatsAmong(students),
    ...rowFaults,
    ...(usesGivenPasswords ? passwordFaults(students.filter(({ outcome }) => outcome === 'new')) : []),
    ...(classBeyond ? [faultAt(classBeyond.row.number, 'too_many_classes', '', MAX_CLASSES)] : []),
    ...(studentBeyond ? [faultAt(studentBeyond.row.number, 'too_many_students', '', MAX_STUDENTS)] : []),
  ].sort((a, b) => a.row - b.row)
  return { students, newClasses: firsts.map(({ className }) => className), usesGivenPasswords, faults }
}

export function countOutcomes(outcomes: CourseRosterOutcome[]): CourseRosterCounts {
  const counts = { new: 0, invited: 0, returns: 0, updated: 0, unchanged: 0 }
  for (const outcome of outcomes) counts[outcome]++
  return counts
}

export function previewOf(roster: Roster, { students, newClasses, faults }: RosterPlan): CourseRosterPreview {
  return {
    ...{ sheet: roster.sheet, ignored_columns: roster.ignoredColumns, new_classes: newClasses.slice(0, MAX_CLASSES) },
    ...{ fault_count: faults.length, faults: faults.slice(0, SHOWN_ROWS) },
    counts: countOutcomes(students.map(({ outcome }) => outcome)),
    given_passwords: students.filter(({ row, outcome }) => outcome === 'new' && row.password !== '').length,
    rows: students.slice(0, SHOWN_ROWS).map(({ row, outcome, username, className }) => ({
      ...{ row: row.number, outcome, username, name: row.name, class: className },
    })),
  }
}
