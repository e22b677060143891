import type { Tx } from '../../../platform/db/database.ts'
import { practiceAccepted } from '../activity/events.ts'
import type { ChangeDeps } from '../contests/changes.ts'
import { scoreOfVerdict, tellsOnlyVerdict } from '../contests/competing/feedback.ts'
import { releaseWhenDue } from '../contests/competing/release.ts'
import { followJudging } from '../contests/competing/results.ts'
import type { JudgeContext } from '../context.ts'
import { followTry } from '../courses/working/results.ts'
import { areResultsHeld } from '../courses/working/store.ts'
import type { Grading, GroupResult, TestResult } from '../grading/index.ts'
import { addToCounts } from '../problems/store.ts'
import { rankSolver } from '../ranking/jobs.ts'
import { noteOutcome } from '../rejudging/outcomes.ts'
import type { JudgeTables } from '../tables.ts'
import { countsOf } from './counts.ts'
import { findCountingJudging, finishJudging, holdSubmissions, type JudgingResult, updateSubmission } from './store.ts'

export interface JudgingDetails {
  compileOutput: string
  tests: TestResult[]
  groups: GroupResult[]
  /** What is wrong with the problem, for its managers. */
  problemFault: string | null
  /** Why the judge gave up. It may name the server's files. */
  fault: string | null
}

export function resultOfGrading(grading: Grading): JudgingResult {
  const { compileOutput, tests, groups } = grading
  const details: JudgingDetails = { compileOutput, tests, groups, problemFault: grading.fault, fault: null }
  const hasRun = grading.tests.length > 0
  return {
    verdict: grading.verdict,
    score: grading.score,
    time_ms: hasRun ? Math.round(grading.timeMs) : null,
    memory_kb: hasRun ? Math.round(grading.memoryKb) : null,
    backend: grading.backend,
    details: JSON.stringify(details),
  }
}

export function resultOfFault(text: string, kind: 'fault' | 'problemFault' = 'fault'): JudgingResult {
  const faults = { problemFault: null, fault: null, [kind]: text }
  const details: JudgingDetails = { compileOutput: '', tests: [], groups: [], ...faults }
  return { verdict: 'JE', score: 0, time_ms: null, memory_kb: null, backend: null, details: JSON.stringify(details) }
}

export type ResultDeps = ChangeDeps & Pick<JudgeContext, 'submissionTopic' | 'courseTopics'>

/** The only way a verdict is given. Safe to repeat and to race: a judging ends once. */
export async function recordResult(
  deps: ResultDeps,
  tx: Tx<JudgeTables>,
  judgingId: string,
  result: JudgingResult,
): Promise<void> {
  const finished = await finishJudging(tx, judgingId, result, deps.clock.now())
  if (!finished) return
  await noteOutcome(tx, judgingId, result)
  if (!finished.is_held) await settleVerdict(deps, tx, finished.submission_id)
}

/**
 * Gives a submission the verdict that follows from all its judgings, in whatever order they ended. The problem's
 * counters move by the difference between the old verdict and the new, unless it is withheld.
 */
export async function settleVerdict(deps: ResultDeps, tx: Tx<JudgeTables>, id: string): Promise<void> {
  const [before] = await holdSubmissions(tx, [id])
  if (!before) return
  const { id: judging_id, verdict, score } = await findCountingJudging(tx, id)
  await updateSubmission(tx, id, { judging_id, verdict, score })
  if (!before.is_withheld) {
    const [[submissions, accepted], [oldSubmissions, oldAccepted]] = [countsOf(verdict), countsOf(before.verdict)]
    await addToCounts(tx, before.problem_id, submissions - oldSubmissions, accepted - oldAccepted)
    if (accepted !== oldAccepted) await deps.jobs.enqueue(tx, rankSolver, { userId: before.author_id })
    if (accepted > oldAccepted && !before.contest_id && !before.assignment_id) {
      await deps.jobs.emit(tx, practiceAccepted, { submissionId: id })
    }
  }
  if (before.contest_id) {
    await followJudging(deps, tx, id, judging_id)
    // One that was sent in the last second may have been stored after the release.
    if (before.is_withheld) await releaseWhenDue(deps, tx, before.contest_id)
  }
  if (before.assignment_id) {
    await followTry(deps, tx, before.assignment_id, id, judging_id)
    // The moment at which judging ends would tell how far the program got.
    if (verdict !== 'CE' && (await areResultsHeld(tx, id))) return
  }
  const shownScore = (await tellsOnlyVerdict(tx, before)) ? scoreOfVerdict(verdict, score) : score
  await deps.submissionTopic.publishOnCommit(
    tx,
    id,
    verdict ? { status: 'done', verdict, score: shownScore ?? 0 } : { status: 'queued' },
  )
}
