import { Refusal } from '../../../../contracts/errors.ts'
import type { NewSubmission } from '../../../../contracts/judge/submissions.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import { MAX_DEMOTION } from '../../../../platform/jobs/job.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { findByIdOrSlug, isRecalled } from '../../problems/access.ts'
import type { ProblemRow } from '../../problems/tables.ts'
import { requireAllowedLanguage } from '../../submissions/allowed-languages.ts'
import type { SubmissionRow } from '../../submissions/tables.ts'
import type { JudgeTables } from '../../tables.ts'
import { type ContestAccess, isStaff, requireContest, requireUnfinalized } from '../access.ts'
import { runChanged } from '../changes.ts'
import { enterPublicContest } from '../entrants/entering.ts'
import { phaseOf } from '../phases.ts'
import { findEntrantOfUser } from '../store.ts'
import { countUnjudgedRuns, findPlacedProblem, insertContestRun } from './store.ts'
import type { ContestRunRow } from './tables.ts'

/** The jury may try its problems at any time. */
function requireMaySend(access: ContestAccess, language: string): void {
  const { contest, role, entrant, nowMs } = access
  if (!role && !contest.is_published) throw new Refusal('contest_not_found')
  if (!isStaff(access, 'judge')) {
    const phase = phaseOf(contest, nowMs)
    if (phase !== 'running') throw new Refusal(phase === 'upcoming' ? 'contest_not_started' : 'contest_closed')
    if (role) throw new Refusal('forbidden', 'A runner does not compete')
    if (!entrant && contest.entry !== 'public') throw new Refusal('entry_required')
    if (entrant && entrant.disqualified_at !== null) throw new Refusal('contest_disqualified')
  }
  if (contest.finalized_at !== null) throw new Refusal('contest_finalized')
  requireAllowedLanguage(contest.languages, language, 'contest')
}

/**
 * The problem that a program is sent for. The contest is asked first, so that no answer tells which problems it holds.
 * `sentAtMs` decides the phase, however long the rest takes.
 */
export async function admitToContest(
  judge: JudgeContext,
  author: User,
  contest_id: string,
  { problem_id, language }: Omit<NewSubmission, 'source'>,
  sentAtMs: number,
): Promise<{ problem: ProblemRow; access: ContestAccess }> {
  const access = { ...(await requireContest(judge, author, contest_id)), nowMs: sentAtMs }
  requireMaySend(access, language)
  const problem = await findByIdOrSlug(judge.db.primary, problem_id)
  const placed = problem && (await findPlacedProblem(judge.db.primary, contest_id, problem.id))
  if (placed && !isRecalled(placed, problem)) return { problem, access }
  throw new Refusal('problem_not_found')
}

/**
 * Makes a stored submission a run, by the rules as they stand once the contest is held. Returns how many runs its
 * entrant already had waiting, or undefined for the jury's, which make none.
 */
export async function enterRun(
  judge: JudgeContext,
  tx: Tx<JudgeTables>,
  author: User,
  admitted: ContestAccess,
  { id, problem_id, language, created_at }: SubmissionRow,
): Promise<number | undefined> {
  const contest = await requireUnfinalized(tx, admitted.contest.id)
  const access = { ...admitted, contest, entrant: await findEntrantOfUser(tx, contest.id, author.id) }
  requireMaySend(access, language)
  const placed = await findPlacedProblem(tx, contest.id, problem_id)
  if (!placed) throw new Refusal('problem_not_found')
  if (isStaff(access, 'judge')) return undefined

  const entrant = access.entrant ?? (await enterPublicContest(judge, tx, contest, author))
  const waiting = await countUnjudgedRuns(tx, entrant.id, MAX_DEMOTION)
  const run: ContestRunRow = {
    ...{ id, contest_id: contest.id, entrant_id: entrant.id, contest_problem_id: placed.id },
    ...{ submission_id: id, external_id: null, language, submitted_at: created_at },
    ...{ verdict: null, share: null, subtask_shares: null, judged_at: null, is_overridden: 0, is_ignored: 0 },
  }
  await insertContestRun(tx, run)
  await runChanged(judge, tx, contest, run, 'sent')
  return waiting
}
