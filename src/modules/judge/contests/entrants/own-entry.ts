import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { Entry, EntryChange, NewEntry } from '../../../../contracts/judge/contests/entrants.ts'
import type { Sql, Tx } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { foldCode, newJoinCode } from '../../rosters/codes.ts'
import type { JudgeTables } from '../../tables.ts'
import { requireContest, requireUnfinalized } from '../access.ts'
import { phaseOf } from '../phases.ts'
import type { ContestRow } from '../setup/tables.ts'
import { findEntrantOfUser } from '../store.ts'
import { insertMembers } from './bulk-store.ts'
import { describeEntrant } from './describe.ts'
import { discardEntrant, editEntrant, entryChanged, namingOf } from './edits.ts'
import { enterAlone, isOnStaff } from './entering.ts'
import { requireInvited } from './invitations.ts'
import { deleteMembers, findEntrantByCode, hasRuns, selectMembers, updateEntrant } from './store.ts'
import type { EntrantRow } from './tables.ts'

/** Leaving and entering again would undo what an organiser has decided, or hide who sent a run. */
async function mayLeave(db: Sql<JudgeTables>, entrant: EntrantRow): Promise<boolean> {
  const isMarked = entrant.disqualified_at !== null || entrant.is_hidden === 1 || entrant.is_official === 0
  return !isMarked && !(await hasRuns(db, entrant.id))
}

/** A team that an organiser has put together has no code, and is theirs to change. */
function isSelfManaged(entrant: EntrantRow): boolean {
  return entrant.join_code !== null && entrant.disqualified_at === null
}

/** Not after the start, when the name has been printed and is on the board. */
function mayRename(contest: ContestRow, entrant: EntrantRow, nowMs: number): boolean {
  return isSelfManaged(entrant) && phaseOf(contest, nowMs) === 'upcoming'
}

export async function showEntry(judge: JudgeContext, viewer: User | undefined, id: string): Promise<Entry> {
  const { contest, entrant, role, nowMs } = await requireContest(judge, viewer, id)
  const isOpen = phaseOf(contest, nowMs) !== 'ended' && !viewer?.confinement
  if (!entrant)
    return { entrant: null, team_code: null, may_enter: isOpen && !role, may_rename: false, may_leave: false }
  return {
    entrant: await describeEntrant(judge, entrant),
    team_code: isOpen && contest.max_team_size > 1 && isSelfManaged(entrant) ? entrant.join_code : null,
    may_enter: false,
    may_rename: isOpen && mayRename(contest, entrant, nowMs),
    may_leave: isOpen && (await mayLeave(judge.db.primary, entrant)),
  }
}

type Change = (tx: Tx<JudgeTables>, contest: ContestRow, entrant: EntrantRow | undefined) => Promise<void>

function changeEntry(judge: JudgeContext, user: User, id: string, change: Change): Promise<void> {
  return judge.db.transaction(async (tx) => {
    const contest = await requireUnfinalized(tx, id)
    if (phaseOf(contest, judge.clock.now()) === 'ended') throw new Refusal('entry_closed')
    await change(tx, contest, await findEntrantOfUser(tx, id, user.id))
  })
}

async function leave(judge: JudgeContext, tx: Tx<JudgeTables>, user: User, entrant: EntrantRow): Promise<void> {
  if (!(await mayLeave(tx, entrant))) throw new Refusal('entry_fixed')
  const isLast = (await selectMembers(tx, [entrant.id])).length === 1
  if (isLast && entrant.external_id === null) return discardEntrant(judge, tx, entrant)
  await deleteMembers(tx, entrant.id, [user.id])
  // Whoever has left must not be able to look in again later.
  if (entrant.join_code !== null) await updateEntrant(tx, entrant.id, { join_code: newJoinCode() })
  await entryChanged(judge, tx, entrant)
}

function joinTeam(judge: JudgeContext, user: User, code: string): Change {
  return async (tx, contest, own) => {
    if (await isOnStaff(tx, contest, user)) throw new Refusal('entry_by_staff')
    const team = await findEntrantByCode(tx, contest.id, foldCode(code))
    if (!team || !isSelfManaged(team)) {
      throw invalidFields({ field: 'team_code', code: 'entry_code_invalid', message: 'No team has this code' })
    }
    if (team.id === own?.id) return
    if ((await selectMembers(tx, [team.id])).length >= contest.max_team_size) throw new Refusal('team_full')
    if (own) await leave(judge, tx, user, own)
    await insertMembers(tx, [{ contest_id: contest.id, user_id: user.id, entrant_id: team.id }])
    await entryChanged(judge, tx, team)
  }
}

function register(judge: JudgeContext, user: User, { name = user.displayName, organisation }: NewEntry): Change {
  return async (tx, contest, own) => {
    if (own) throw new Refusal('entry_exists')
    await enterAlone(judge, tx, contest, user, await namingOf(judge, tx, contest.id, name, organisation))
  }
}

/** A team's code is no invitation: it works only for one who sees the contest, or has the link too. */
export async function enter(judge: JudgeContext, user: User, id: string, entry: NewEntry): Promise<Entry> {
  if (entry.invitation_code) await requireInvited(judge, id, entry.invitation_code)
  else await requireContest(judge, user, id)
  await changeEntry(
    judge,
    user,
    id,
    entry.team_code ? joinTeam(judge, user, entry.team_code) : register(judge, user, entry),
  )
  return showEntry(judge, user, id)
}

export async function renameEntry(judge: JudgeContext, user: User, id: string, change: EntryChange): Promise<Entry> {
  await requireContest(judge, user, id)
  await changeEntry(judge, user, id, async (tx, contest, entrant) => {
    if (!entrant) throw new Refusal('entry_required')
    if (!mayRename(contest, entrant, judge.clock.now())) throw new Refusal('entry_fixed')
    await editEntrant(judge, tx, entrant, change)
  })
  return showEntry(judge, user, id)
}

export async function renewTeamCode(judge: JudgeContext, user: User, id: string): Promise<Entry> {
  await requireContest(judge, user, id)
  await changeEntry(judge, user, id, async (tx, _, entrant) => {
    if (!entrant) throw new Refusal('entry_required')
    if (!isSelfManaged(entrant)) throw new Refusal('entry_fixed')
    await updateEntrant(tx, entrant.id, { join_code: newJoinCode() })
    await judge.contestTopics.entrant.publishOnCommit(tx, entrant.id, { kind: 'entrants' })
  })
  return showEntry(judge, user, id)
}

export async function withdraw(judge: JudgeContext, user: User, id: string): Promise<void> {
  await requireContest(judge, user, id)
  await changeEntry(judge, user, id, async (tx, _, entrant) => {
    if (entrant) await leave(judge, tx, user, entrant)
  })
}
