import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type {
  Entrant,
  EntrantChange,
  EntrantList,
  EntrantQuery,
  NewEntrant,
} from '../../../../contracts/judge/contests/entrants.ts'
import type { Sql, Tx } from '../../../../platform/db/database.ts'
import { idCursor, toPage } from '../../../../platform/paging.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { newJoinCode } from '../../rosters/codes.ts'
import type { JudgeTables } from '../../tables.ts'
import { requireStaff, requireUnfinalized } from '../access.ts'
import { entrantsChanged } from '../changes.ts'
import type { ContestRow } from '../setup/tables.ts'
import { findEntrant, findEntrantOfUser } from '../store.ts'
import {
  countEntrants,
  insertEntrants,
  insertGroupEntrants,
  requireRoomForEntrants,
  selectGroups,
} from './bulk-store.ts'
import type { EntrantsContext } from './context.ts'
import { describeEntrant, presenterFor } from './describe.ts'
import { discardEntrant, editEntrant, entryChanged, namingOf } from './edits.ts'
import { findPeople, findPerson, setMembers } from './members.ts'
import { newEntrantRow } from './new-entrants.ts'
import { deleteGroupsOf, hasRuns, selectEntrants, selectMembers, updateEntrant } from './store.ts'
import type { EntrantRow } from './tables.ts'

interface Target {
  id: string
  entrant_id: string
}

async function requireEntrant(db: Sql<JudgeTables>, { id, entrant_id }: Target): Promise<EntrantRow> {
  const entrant = await findEntrant(db, entrant_id)
  if (entrant?.contest_id !== id) throw new Refusal('entrant_not_found')
  return entrant
}

const subjectOf = (contest: ContestRow, { name }: EntrantRow): string => `${contest.title}: ${name}`

export async function listEntrants(
  judge: JudgeContext,
  user: User,
  id: string,
  query: EntrantQuery,
): Promise<EntrantList> {
  await requireStaff(judge, user, id, 'judge')
  const db = judge.db.primary
  const named = query.q ? await findPerson(judge, id, query.q) : undefined
  const namedId = named && (await findEntrantOfUser(db, id, named.id))?.id
  const rows = await selectEntrants(db, id, {
    ...query,
    namedId,
    after: idCursor(query.cursor),
    limit: query.limit + 1,
  })
  const page = toPage(rows, query.limit, (row) => row.id, await presenterFor(judge, rows))
  return { ...page, total_count: await countEntrants(db, id) }
}

export async function showEntrant(judge: JudgeContext, user: User, target: Target): Promise<Entrant> {
  await requireStaff(judge, user, target.id, 'judge')
  return describeEntrant(judge, await requireEntrant(judge.db.primary, target))
}

function columnsOf({ room, seat, icpc_id, is_official, is_hidden }: EntrantChange): Partial<EntrantRow> {
  return {
    ...(room !== undefined && { room }),
    ...(seat !== undefined && { seat }),
    ...(icpc_id !== undefined && { icpc_id: icpc_id || null }),
    ...(is_official !== undefined && { is_official: is_official ? 1 : 0 }),
    ...(is_hidden !== undefined && { is_hidden: is_hidden ? 1 : 0 }),
  }
}

async function setGroups(tx: Tx<JudgeTables>, entrant: EntrantRow, groupIds: string[]): Promise<void> {
  const known = new Set((await selectGroups(tx, entrant.contest_id)).map(({ id }) => id))
  const at = groupIds.findIndex((id) => !known.has(id))
  if (at >= 0)
    throw invalidFields({ field: `group_ids.${at}`, code: 'contest_group_not_found', message: 'No such group' })
  await deleteGroupsOf(tx, [entrant.id])
  await insertGroupEntrants(
    tx,
    [...new Set(groupIds)].map((group_id) => ({ entrant_id: entrant.id, group_id })),
  )
}

export async function addEntrant(judge: EntrantsContext, user: User, id: string, given: NewEntrant): Promise<Entrant> {
  await requireStaff(judge, user, id, 'organiser')
  const people = await findPeople(judge, id, given.usernames ?? [])
  const added = await judge.db.transaction(async (tx) => {
    const contest = await requireUnfinalized(tx, id)
    await requireRoomForEntrants(tx, id, 1)
    const naming = await namingOf(judge, tx, id, given.name, given.organisation)
    const row = newEntrantRow(judge, { contest_id: id, ...naming, ...columnsOf(given) })
    await insertEntrants(tx, [row])
    await setGroups(tx, row, given.group_ids ?? [])
    await setMembers(judge, tx, contest, row.id, people)
    await entrantsChanged(judge, tx, id, [row.id])
    await judge.audit.record(tx, user, 'judge.contest-entrant-add', subjectOf(contest, row))
    return row
  })
  return describeEntrant(judge, added)
}

type Deed = (tx: Tx<JudgeTables>, contest: ContestRow, entrant: EntrantRow) => Promise<void>

function actOn(judge: JudgeContext, target: Target, deed: Deed): Promise<void> {
  return judge.db.transaction(async (tx) => {
    const contest = await requireUnfinalized(tx, target.id)
    await deed(tx, contest, await requireEntrant(tx, target))
  })
}

export async function changeEntrant(
  judge: EntrantsContext,
  user: User,
  target: Target,
  change: EntrantChange,
): Promise<Entrant> {
  await requireStaff(judge, user, target.id, 'organiser')
  const people = change.usernames && (await findPeople(judge, target.id, change.usernames))
  await actOn(judge, target, async (tx, contest, entrant) => {
    const columns = columnsOf(change)
    if (change.group_ids) await setGroups(tx, entrant, change.group_ids)
    const hasOtherMembers = people && (await setMembers(judge, tx, contest, entrant.id, people))
    // A member who was taken out knows the old code.
    if (hasOtherMembers && entrant.join_code !== null) columns.join_code = newJoinCode()
    await editEntrant(judge, tx, entrant, change, columns)
    await judge.audit.record(
      tx,
      user,
      'judge.contest-entrant-change',
      `${subjectOf(contest, entrant)} (${Object.keys(change).join(', ')})`,
    )
  })
  return showEntrant(judge, user, target)
}

export async function removeEntrant(judge: JudgeContext, user: User, target: Target): Promise<void> {
  await requireStaff(judge, user, target.id, 'organiser')
  await actOn(judge, target, async (tx, contest, entrant) => {
    if (await hasRuns(tx, entrant.id)) throw new Refusal('entrant_has_runs')
    await discardEntrant(judge, tx, entrant)
    await judge.audit.record(tx, user, 'judge.contest-entrant-remove', subjectOf(contest, entrant))
  })
}

export async function disqualify(judge: EntrantsContext, user: User, target: Target, reason: string): Promise<Entrant> {
  await requireStaff(judge, user, target.id, 'organiser')
  await actOn(judge, target, async (tx, contest, entrant) => {
    if (entrant.disqualification_reason === reason) return
    const disqualified_at = entrant.disqualified_at ?? judge.clock.now()
    await updateEntrant(tx, entrant.id, { disqualified_at, disqualification_reason: reason })
    await entryChanged(judge, tx, entrant)
    await judge.audit.record(tx, user, 'judge.contest-disqualify', subjectOf(contest, entrant), reason)
    const memberIds = (await selectMembers(tx, [entrant.id])).map((member) => member.user_id)
    await judge.notifyDisqualified(tx, memberIds, {
      values: { contest: contest.title, reason },
      path: `/contests/${contest.id}`,
    })
  })
  return showEntrant(judge, user, target)
}

export async function reinstate(judge: JudgeContext, user: User, target: Target): Promise<Entrant> {
  await requireStaff(judge, user, target.id, 'organiser')
  await actOn(judge, target, async (tx, contest, entrant) => {
    if (entrant.disqualified_at === null) return
    await updateEntrant(tx, entrant.id, { disqualified_at: null, disqualification_reason: null })
    await entryChanged(judge, tx, entrant)
    await judge.audit.record(tx, user, 'judge.contest-reinstate', subjectOf(contest, entrant))
  })
  return showEntrant(judge, user, target)
}
