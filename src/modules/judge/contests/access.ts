import { Refusal } from '../../../contracts/errors.ts'
import { STAFF_ROLES, type StaffRole } from '../../../contracts/judge/contests/contests.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { hasRole, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import type { JudgeTables } from '../tables.ts'
import type { EntrantRow } from './entrants/tables.ts'
import { phaseOf } from './phases.ts'
import type { ContestRow } from './setup/tables.ts'
import { findContest, findEntrantOfUser, findStaffRole, holdContest } from './store.ts'

/** A contest, and what one viewer is to it. */
export interface ContestAccess {
  contest: ContestRow
  viewer: User | undefined
  role: StaffRole | undefined
  entrant: EntrantRow | undefined
  /** When this was read, so that one request sees one phase. */
  nowMs: number
}

type Reader = Pick<JudgeContext, 'db' | 'clock'>

export function confinementTo(contestId: string): string {
  return `contest:${contestId}`
}

/** Admins own every contest. An owner who is no longer a setter organises nothing. */
export function ownsContest(user: User, contest: ContestRow): boolean {
  return hasRole(user, 'admin') || (user.id === contest.owner_id && hasRole(user, 'setter'))
}

async function roleOf({ db }: Reader, viewer: User, contest: ContestRow): Promise<StaffRole | undefined> {
  if (ownsContest(viewer, contest)) return 'organiser'
  return findStaffRole(db.primary, contest.id, viewer.id)
}

/** Undefined when there is no such contest, or it is hidden from the viewer. */
export async function findAccess(
  judge: Reader,
  viewer: User | undefined,
  id: string,
): Promise<ContestAccess | undefined> {
  if (viewer?.confinement && viewer.confinement !== confinementTo(id)) return undefined
  const nowMs = judge.clock.now()
  const contest = await findContest(judge.db.primary, id)
  if (!contest) return undefined
  const [role, entrant] = viewer
    ? await Promise.all([roleOf(judge, viewer, contest), findEntrantOfUser(judge.db.primary, id, viewer.id)])
    : []
  const isOpen = contest.is_published === 1 && (contest.entry !== 'invitation' || entrant !== undefined)
  return role || isOpen ? { contest, viewer, role, entrant, nowMs } : undefined
}

/** The way to a contest for every route. It honours a confinement. */
export async function requireContest(judge: Reader, viewer: User | undefined, id: string): Promise<ContestAccess> {
  const access = await findAccess(judge, viewer, id)
  if (!access) throw new Refusal('contest_not_found')
  return access
}

export function isStaff({ role }: Pick<ContestAccess, 'role'>, least: StaffRole): boolean {
  return role !== undefined && STAFF_ROLES.indexOf(role) >= STAFF_ROLES.indexOf(least)
}

export async function requireStaff(judge: Reader, user: User, id: string, least: StaffRole): Promise<ContestAccess> {
  const access = await requireContest(judge, user, id)
  if (!isStaff(access, least)) throw new Refusal('forbidden', `This needs the contest role ${least}`)
  return access
}

/** Their labels, titles, colours and number. */
export function maySeeProblemNames(access: ContestAccess): boolean {
  return isStaff(access, 'judge') || phaseOf(access.contest, access.nowMs) !== 'upcoming'
}

/** Their statements and samples. Outsiders read those of a public contest, and those that are opened for practice. */
export function mayReadProblems(access: ContestAccess): boolean {
  const { contest, entrant, nowMs } = access
  if (isStaff(access, 'judge')) return true
  const phase = phaseOf(contest, nowMs)
  if (phase === 'ended') return contest.opens_for_practice === 1
  return phase === 'running' && (contest.entry === 'public' || entrant !== undefined)
}

/** Holds the contest for a change to its results, which a finalised one refuses. */
export async function requireUnfinalized(tx: Sql<JudgeTables>, id: string): Promise<ContestRow> {
  const contest = await holdContest(tx, id)
  if (!contest) throw new Refusal('contest_not_found')
  if (contest.finalized_at !== null) throw new Refusal('contest_finalized')
  return contest
}
