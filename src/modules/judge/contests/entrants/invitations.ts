import { timingSafeEqual } from 'node:crypto'
import { toTime } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { InvitationLink, Invited, InvitedContest } from '../../../../contracts/judge/contests/entrants.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { foldCode, newInvitationCode, newJoinCode } from '../../rosters/codes.ts'
import { findAccess, requireStaff, requireUnfinalized } from '../access.ts'
import { entrantsChanged } from '../changes.ts'
import { phaseOf } from '../phases.ts'
import type { ContestRow } from '../setup/tables.ts'
import { findContest, updateContest } from '../store.ts'
import { insertEntrants, insertMembers, requireRoomForEntrants } from './bulk-store.ts'
import type { EntrantsContext } from './context.ts'
import { findPeople, refuseStaff, tellInvited } from './members.ts'
import { newEntrantRow } from './new-entrants.ts'
import { selectMemberships } from './store.ts'

/** The same refusal whether the code is wrong, the contest is a draft or there is none. */
export async function requireInvited({ db }: JudgeContext, id: string, code: string): Promise<ContestRow> {
  const contest = await findContest(db.primary, id)
  if (contest?.is_published === 1 && contest.invitation_code !== null) {
    const [given, kept] = [Buffer.from(foldCode(code)), Buffer.from(foldCode(contest.invitation_code))]
    if (given.length === kept.length && timingSafeEqual(given, kept)) return contest
  }
  throw new Refusal('entry_code_invalid')
}

export async function previewInvitation(
  judge: JudgeContext,
  user: User,
  id: string,
  code: string,
): Promise<InvitedContest> {
  const contest = await requireInvited(judge, id, code)
  const access = await findAccess(judge, user, id)
  return {
    title: contest.title,
    starts_at: toTime(contest.starts_at),
    ends_at: toTime(contest.ends_at),
    max_team_size: contest.max_team_size,
    has_ended: phaseOf(contest, judge.clock.now()) === 'ended',
    has_access: Boolean(access?.entrant ?? access?.role),
  }
}

/** The code is in the fragment, which a browser does not send. */
function linkOf(judge: EntrantsContext, id: string, code: string | null): InvitationLink {
  return { code, url: code && `${judge.publicUrl()}/app/contests/${id}/join#${code}` }
}

export async function showInvitationLink(judge: EntrantsContext, user: User, id: string): Promise<InvitationLink> {
  const { contest } = await requireStaff(judge, user, id, 'organiser')
  return linkOf(judge, id, contest.invitation_code)
}

/** The old link stops working. Those who came by it stay. */
export async function replaceInvitationLink(
  judge: EntrantsContext,
  user: User,
  id: string,
  { isOn }: { isOn: boolean },
): Promise<InvitationLink> {
  const { contest } = await requireStaff(judge, user, id, 'organiser')
  const invitation_code = isOn ? newInvitationCode() : null
  await judge.db.transaction(async (tx) => {
    await updateContest(tx, id, { invitation_code })
    await judge.audit.record(tx, user, isOn ? 'judge.contest-link-make' : 'judge.contest-link-end', contest.title)
  })
  return linkOf(judge, id, invitation_code)
}

/** Each becomes an entrant of their own, who may withdraw or join a team. All or none. */
export async function invite(judge: EntrantsContext, user: User, id: string, usernames: string[]): Promise<Invited> {
  await requireStaff(judge, user, id, 'organiser')
  const people = await findPeople(judge, id, usernames)
  return judge.db.transaction(async (tx) => {
    const contest = await requireUnfinalized(tx, id)
    const entered = await selectMemberships(
      tx,
      id,
      people.map((person) => person.id),
    )
    const invited = people.filter((person) => !entered.some((member) => member.user_id === person.id))
    await refuseStaff(tx, contest, invited)
    await requireRoomForEntrants(tx, id, invited.length)
    const entries = invited.map((person) => ({
      user_id: person.id,
      row: newEntrantRow(judge, { contest_id: id, name: person.displayName, join_code: newJoinCode() }),
    }))
    if (entries.length > 0) {
      await insertEntrants(
        tx,
        entries.map(({ row }) => row),
      )
      await insertMembers(
        tx,
        entries.map(({ user_id, row }) => ({ contest_id: id, user_id, entrant_id: row.id })),
      )
      await entrantsChanged(
        judge,
        tx,
        id,
        entries.map(({ row }) => row.id),
      )
      await tellInvited(judge, tx, contest, invited)
      await judge.audit.record(tx, user, 'judge.contest-invite', `${contest.title} (${entries.length})`)
    }
    return { invited_count: entries.length, already_entered_count: entered.length }
  })
}
