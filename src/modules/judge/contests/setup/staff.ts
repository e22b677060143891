import type { Page, PageQuery } from '../../../../contracts/common.ts'
import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { StaffRole } from '../../../../contracts/judge/contests/contests.ts'
import { MAX_CONTEST_STAFF, type StaffMember } from '../../../../contracts/judge/contests/setup.ts'
import type { AnyTx } from '../../../../platform/db/database.ts'
import { idCursor, toPage } from '../../../../platform/paging.ts'
import { toPerson, type User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { ownsContest, requireStaff } from '../access.ts'
import { findEntrantOfUser, findStaffRole, holdContest } from '../store.ts'
import { countRows, deleteStaff, selectStaff, upsertStaff } from './store.ts'

export type NotifyStaff = (
  tx: AnyTx,
  userIds: string[],
  notice: { values: { title: string }; path: string },
) => Promise<void>

/** An import of accounts may bring more staff than can be appointed one by one. */
const SEARCHED_STAFF = 5000

const fault = (code: string, message: string): Refusal => invalidFields({ field: 'username', code, message })

export async function listStaff(
  judge: JudgeContext,
  user: User,
  id: string,
  query: PageQuery,
): Promise<Page<StaffMember>> {
  await requireStaff(judge, user, id, 'organiser')
  const rows = await selectStaff(judge.db.primary, id, idCursor(query.cursor) ?? '', query.limit + 1)
  const people = await judge.directory.load(rows.map((row) => row.user_id))
  const page = toPage(
    rows,
    query.limit,
    (row) => row.user_id,
    ({ user_id, role }) => {
      const person = people.get(user_id)
      return person ? [{ user: toPerson(person), role }] : []
    },
  )
  return { ...page, items: page.items.flat() }
}

/** The directory finds no contest account by name, but one that is on the staff can be changed or dismissed. */
async function findPerson(judge: JudgeContext, contestId: string, username: string): Promise<User | undefined> {
  const found = await judge.directory.findByName(username)
  if (found) return found
  const rows = await selectStaff(judge.db.primary, contestId, '', SEARCHED_STAFF)
  const staff = await judge.directory.load(rows.map((row) => row.user_id))
  return [...staff.values()].find((person) => person.username.toLowerCase() === username.toLowerCase())
}

export async function appointStaff(
  judge: JudgeContext,
  notify: NotifyStaff,
  user: User,
  { id, username, role }: { id: string; username: string; role: StaffRole },
): Promise<StaffMember> {
  await requireStaff(judge, user, id, 'organiser')
  const person = await findPerson(judge, id, username)
  if (!person || person.isSuspended) throw new Refusal('user_not_found')
  await judge.db.transaction(async (tx) => {
    const contest = await holdContest(tx, id)
    if (!contest) throw new Refusal('contest_not_found')
    if (ownsContest(person, contest)) throw fault('always_organiser', 'Its owner and admins organise it already')
    const before = await findStaffRole(tx, id, person.id)
    if (before === role) return
    if (!before) {
      if (person.confinement) throw new Refusal('user_not_found')
      if (await findEntrantOfUser(tx, id, person.id))
        throw fault('staff_is_entrant', 'An entrant cannot be on the staff')
      if ((await countRows(tx, 'contest_staff', id)) >= MAX_CONTEST_STAFF) throw new Refusal('too_many_staff')
      await notify(tx, [person.id], { values: { title: contest.title }, path: `/contests/${id}` })
    }
    await upsertStaff(tx, { contest_id: id, user_id: person.id, role })
    await judge.audit.record(tx, user, `judge.contest-appoint-${role}`, contest.title, `@${person.username}`)
  })
  return { user: toPerson(person), role }
}

export async function dismissStaff(judge: JudgeContext, user: User, id: string, username: string): Promise<void> {
  const { contest } = await requireStaff(judge, user, id, 'organiser')
  const person = await findPerson(judge, id, username)
  if (!person) throw new Refusal('user_not_found')
  await judge.db.transaction(async (tx) => {
    if (!(await deleteStaff(tx, id, person.id))) return
    await judge.audit.record(tx, user, 'judge.contest-dismiss', contest.title, `@${person.username}`)
  })
}
