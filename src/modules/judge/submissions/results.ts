import type { Verdict } from '../../../contracts/verdicts.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { JudgeContext } from '../context.ts'
import type { Grading, GroupResult, TestResult } from '../grading/index.ts'
import { addToCounts } from '../problems/store.ts'
import type { JudgeTables } from '../tables.ts'
import { finishJudging, holdSubmissionOf, type JudgingResult, setVerdict } from './store.ts'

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

export function resultOfFault(fault: string): JudgingResult {
  const details: JudgingDetails = { compileOutput: '', tests: [], groups: [], problemFault: null, fault }
  return { verdict: 'JE', score: 0, time_ms: null, memory_kb: null, backend: null, details: JSON.stringify(details) }
}

/**
 * The only way a verdict is given. Safe to repeat and to race: a judging ends once, only the submission's newest judging
 * counts, and the problem's counters move by the difference between the old verdict and the new. JE is in neither.
 */
export async function recordResult(
  { clock, submissionTopic }: Pick<JudgeContext, 'clock' | 'submissionTopic'>,
  tx: Tx<JudgeTables>,
  judgingId: string,
  result: JudgingResult,
): Promise<void> {
  const submissionId = await finishJudging(tx, judgingId, result, clock.now())
  const before = submissionId && (await holdSubmissionOf(tx, submissionId, judgingId))
  if (!before) return
  await setVerdict(tx, before.id, result)
  const change = (counts: (verdict: Verdict | null) => boolean): number =>
    Number(counts(result.verdict)) - Number(counts(before.verdict))
  const submissions = change((verdict) => verdict !== null && verdict !== 'JE')
  await addToCounts(
    tx,
    before.problem_id,
    submissions,
    change((verdict) => verdict === 'AC'),
  )
  await submissionTopic.publishOnCommit(tx, before.id, { status: 'done', verdict: result.verdict, score: result.score })
}
