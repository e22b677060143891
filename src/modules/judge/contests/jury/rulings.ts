import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { JuryRun, Override, RulingKind } from '../../../../contracts/judge/contests/jury.ts'
import type { Verdict } from '../../../../contracts/verdicts.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { loadOutline } from '../../problems/store.ts'
import { roundPoints } from '../../scoring/cells.ts'
import { type JudgingDetails, recordResult, settleVerdict } from '../../submissions/results.ts'
import { holdSubmissions, insertJudging } from '../../submissions/store.ts'
import type { SubmissionRow } from '../../submissions/tables.ts'
import type { JudgeTables } from '../../tables.ts'
import { requireUnfinalized } from '../access.ts'
import { runChanged } from '../changes.ts'
import { setRunResult } from '../competing/results.ts'
import { JURY_BACKEND } from '../competing/shares.ts'
import type { ContestRunRow } from '../competing/tables.ts'
import type { ContestRow } from '../setup/tables.ts'
import { setIgnored } from './run-store.ts'
import { pointsOf, presenterOfRuns, requireJury, requireRun } from './runs.ts'
import { findFirstOverride, insertRuling, type SeenJudging, selectAllJudgings, withdrawJuryJudgings } from './store.ts'

const NO_DETAILS: JudgingDetails = { compileOutput: '', tests: [], groups: [], problemFault: null, fault: null }
const SHARE_TOLERANCE = 1e-9

const ACTIONS: Record<RulingKind, string> = {
  override: 'judge.contest-override',
  restore: 'judge.contest-restore-verdict',
  ignore: 'judge.contest-ignore-run',
  count: 'judge.contest-count-run',
}

export interface RunAddress {
  id: string
  run_id: string
}

/** A run that nothing else changes until the transaction ends. */
interface Case {
  tx: Tx<JudgeTables>
  contest: ContestRow
  run: ContestRunRow
  problem: JuryRun['problem']
  submission: SubmissionRow | undefined
}

/** `decide` answers whether it changed anything. A repeat changes nothing, and leaves no second entry. */
async function rule(
  judge: JudgeContext,
  user: User,
  { id, run_id }: RunAddress,
  { kind, reason }: { kind: RulingKind; reason: string },
  decide: (held: Case) => Promise<boolean>,
): Promise<void> {
  const known = await requireJury(judge, user, id)
  const seen = await requireRun(judge.db.primary, known, run_id)
  const { problem, entrant } = (await presenterOfRuns(judge, known, [seen]))(seen)
  await judge.db.transaction(async (tx) => {
    const [submission] = seen.submission_id ? await holdSubmissions(tx, [seen.submission_id]) : []
    // A new verdict locks its problem, which must come before the contest.
    const contest = submission ? known : await requireUnfinalized(tx, id)
    const run = await requireRun(tx, contest, run_id)
    const hasChanged = await decide({ tx, contest, run, problem, submission })
    await requireUnfinalized(tx, id)
    if (!hasChanged) return
    const after = await requireRun(tx, contest, run_id)
    await insertRuling(tx, {
      ...{ id: judge.newId(), run_id, kind, reason, ruled_by: user.id, created_at: judge.clock.now() },
      ...{ verdict_before: run.verdict, share_before: run.share, subtask_shares_before: run.subtask_shares },
      ...{ was_overridden: run.is_overridden, verdict: after.verdict, share: after.share },
    })
    const results = [run, after].map(({ verdict, share }) =>
      `${verdict ?? '?'} ${pointsOf(contest, problem, share) ?? ''}`.trim(),
    )
    const subject = [contest.title, entrant.name, problem.label, [...new Set(results)].join(' → '), run_id].join(' · ')
    await judge.audit.record(tx, user, ACTIONS[kind], subject, reason)
  })
}

function shareOf({ contest, problem: { weight } }: Case, { verdict, score }: Override): number {
  if (score !== undefined && contest.rules !== 'ioi') {
    throw invalidFields({ field: 'score', code: 'invalid', message: 'Under ICPC rules a run has no score' })
  }
  if (score !== undefined && score > weight) {
    const message = `This problem gives at most ${weight} points`
    throw invalidFields({ field: 'score', code: 'score_above_weight', message, limit: weight })
  }
  return score === undefined || weight === 0 ? Number(verdict === 'AC') : roundPoints(score) / weight
}

/**
 * It has the highest number, so it counts even if an earlier judging ends later. It runs no test, so it takes no newer
 * version of the problem, which the jury may have no right to.
 */
async function addJuryJudging(
  judge: JudgeContext,
  tx: Tx<JudgeTables>,
  { id: submission_id, problem_id }: SubmissionRow,
  verdict: Verdict,
  share: number,
): Promise<void> {
  const [{ number, problem_version: version }] = (await selectAllJudgings(tx, submission_id, 1)) as [SeenJudging]
  const { maxScore } = await loadOutline(tx, problem_id, version)
  const id = judge.newId()
  await insertJudging(tx, {
    id,
    submission_id,
    number: number + 1,
    problem_version: version,
    created_at: judge.clock.now(),
  })
  await recordResult(judge, tx, id, {
    ...{ verdict, score: Number((share * (maxScore || 100)).toPrecision(12)), time_ms: null, memory_kb: null },
    ...{ backend: JURY_BACKEND, details: JSON.stringify(NO_DETAILS) },
  })
}

export function overrideVerdict(judge: JudgeContext, user: User, at: RunAddress, given: Override): Promise<void> {
  const { verdict, reason } = given
  return rule(judge, user, at, { kind: 'override', reason }, async (held) => {
    const { tx, contest, run, submission } = held
    const share = shareOf(held, given)
    if (run.is_overridden && run.verdict === verdict && Math.abs((run.share ?? 0) - share) < SHARE_TOLERANCE)
      return false
    if (submission) await addJuryJudging(judge, tx, submission, verdict, share)
    else await setRunResult(judge, tx, contest, run.id, { verdict, share, subtask_shares: null, is_overridden: 1 })
    return true
  })
}

/** Gives a run the verdict that it would have if the jury had never overridden it. */
export function restoreVerdict(judge: JudgeContext, user: User, at: RunAddress, reason: string): Promise<void> {
  return rule(judge, user, at, { kind: 'restore', reason }, async ({ tx, contest, run, submission }) => {
    if (!run.is_overridden) throw new Refusal('run_not_overridden')
    if (submission) {
      await withdrawJuryJudgings(tx, submission.id)
      await settleVerdict(judge, tx, submission.id)
      return true
    }
    const first = await findFirstOverride(tx, run.id)
    if (!first) throw new Refusal('run_not_overridden', 'This run was imported with its verdict, and has no other')
    const { verdict_before: verdict, share_before: share, subtask_shares_before: subtask_shares } = first
    await setRunResult(judge, tx, contest, run.id, { verdict, share, subtask_shares, is_overridden: 0 })
    return true
  })
}

export function setRunCounting(
  judge: JudgeContext,
  user: User,
  at: RunAddress,
  ruling: { kind: 'ignore' | 'count'; reason: string },
): Promise<void> {
  const isIgnored = ruling.kind === 'ignore' ? 1 : 0
  return rule(judge, user, at, ruling, async ({ tx, run }) => {
    if (run.is_ignored === isIgnored) return false
    const contest = await requireUnfinalized(tx, at.id)
    await setIgnored(tx, run.id, isIgnored)
    await runChanged(judge, tx, contest, run, 'sent')
    return true
  })
}
