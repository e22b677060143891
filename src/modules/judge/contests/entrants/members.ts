import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { confinementTo } from '../access.ts'
import type { ContestRow } from '../setup/tables.ts'
import { insertMembers } from './bulk-store.ts'
import type { EntrantsContext } from './context.ts'
import { isOnStaff } from './entering.ts'
import { deleteMembers, findAccountId, selectMembers, selectMemberships } from './store.ts'

const FAULTS = {
  usernames_unknown: 'Nobody has these names',
  usernames_staff: 'These are on the staff, and cannot enter',
  usernames_entered: 'These belong to another entrant',
}

/** The field's message is only the names, so that a page can word the rest. */
function refuseNames(code: keyof typeof FAULTS, names: string[]): void {
  if (names.length === 0) return
  const message = names.join(', ')
  throw new Refusal('invalid_input', `usernames: ${FAULTS[code]}: ${message}`, {
    errors: [{ field: 'usernames', code, message }],
  })
}

/** One of this contest's own accounts, or else an ordinary one. */
export async function findPerson(
  { db, directory }: JudgeContext,
  contestId: string,
  typed: string,
): Promise<User | undefined> {
  const username = typed.normalize('NFKC').replace(/^@/, '')
  const ownId = await findAccountId(db.primary, contestId, username)
  const user = await (ownId ? directory.findById(ownId) : directory.findByName(username))
  return user && [null, confinementTo(contestId)].includes(user.confinement) ? user : undefined
}

/** Each once. */
export async function findPeople(judge: JudgeContext, contestId: string, usernames: string[]): Promise<User[]> {
  const people = new Map<string, User>()
  const unknown: string[] = []
  for (const name of usernames) {
    const user = await findPerson(judge, contestId, name)
    if (user) people.set(user.id, user)
    else unknown.push(name)
  }
  refuseNames('usernames_unknown', unknown)
  return [...people.values()]
}

export async function refuseStaff(tx: Tx<JudgeTables>, contest: ContestRow, people: User[]): Promise<void> {
  const staff: string[] = []
  for (const user of people) if (await isOnStaff(tx, contest, user)) staff.push(user.username)
  refuseNames('usernames_staff', staff)
}

export function tellInvited(
  judge: EntrantsContext,
  tx: Tx<JudgeTables>,
  contest: ContestRow,
  people: User[],
): Promise<void> {
  const ids = people.filter((user) => user.confinement === null).map(({ id }) => id)
  const notice = { values: { contest: contest.title }, path: `/contests/${contest.id}`, occasion: contest.id }
  return judge.notifyInvited(tx, ids, notice)
}

/** Makes these people its only members, and says whether that changed anything. The caller holds the contest. */
export async function setMembers(
  judge: EntrantsContext,
  tx: Tx<JudgeTables>,
  contest: ContestRow,
  entrantId: string,
  people: User[],
): Promise<boolean> {
  const before = (await selectMembers(tx, [entrantId])).map((member) => member.user_id)
  const added = people.filter(({ id }) => !before.includes(id))
  const removed = before.filter((id) => !people.some((user) => user.id === id))
  const limit = contest.max_team_size
  if (added.length > 0 && people.length > limit) {
    throw invalidFields({
      field: 'usernames',
      code: 'team_too_large',
      message: `An entrant has at most ${limit} members`,
      limit,
    })
  }
  await refuseStaff(tx, contest, added)
  const taken = await selectMemberships(
    tx,
    contest.id,
    added.map(({ id }) => id),
  )
  refuseNames(
    'usernames_entered',
    added.filter(({ id }) => taken.some((row) => row.user_id === id)).map((user) => user.username),
  )
  await deleteMembers(tx, entrantId, removed)
  await insertMembers(
    tx,
    added.map(({ id }) => ({ contest_id: contest.id, user_id: id, entrant_id: entrantId })),
  )
  await tellInvited(judge, tx, contest, added)
  return added.length + removed.length > 0
}
