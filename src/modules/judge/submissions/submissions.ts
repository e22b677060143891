import { toTimeOrNull } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { Submission, TestOutcome } from '../../../contracts/judge/submissions.ts'
import { hasRole, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import type { TestResult } from '../grading/index.ts'
import { canManage, canSee } from '../problems/access.ts'
import { loadOutline } from '../problems/store.ts'
import type { TaskOutline } from '../problems/stored-task.ts'
import type { ProblemRow } from '../problems/tables.ts'
import { canInspectSubmission, requireSubmission } from './access.ts'
import { toSummary, workingLanguagesFor } from './lists.ts'
import type { JudgingDetails } from './results.ts'
import { loadSource, selectJudgings, updateSubmission } from './store.ts'

const MAX_JUDGINGS_SHOWN = 50

/** A secret test's name may describe it, and what a program or a checker printed there may repeat it. */
export function toOutcome(test: TestResult, outline: TaskOutline, isManager: boolean): TestOutcome {
  const { isSample, number } = test
  return {
    number,
    name: isSample || isManager ? test.name : null,
    is_sample: isSample,
    verdict: test.verdict,
    time_ms: Math.round(test.timeMs),
    memory_kb: Math.round(test.memoryKb),
    reason: test.reason,
    message: test.message,
    checker_message: ((isSample || isManager) && test.checkerMessage) || null,
    sample: outline.samples.find((sample) => sample.name === test.name)?.shown ?? null,
    stdout: isSample && !outline.isInteractive ? test.stdout : null,
    stderr: isSample ? test.stderr : null,
  }
}

export function faultFor(viewer: User, problem: ProblemRow, details: JudgingDetails | null): string | null {
  return (canManage(viewer, problem) && details?.problemFault) || (hasRole(viewer, 'admin') && details?.fault) || null
}

/**
 * Once a problem is hidden, an author keeps their source and verdict, and sees nothing of the problem. Those with whom
 * a submission is only shared get its source and verdict.
 */
export async function showSubmission(judge: JudgeContext, viewer: User, id: string): Promise<Submission> {
  const { db, directory } = judge
  const { row, problem } = await requireSubmission(judge, viewer, id)
  const mayInspect = canInspectSubmission(viewer, row, problem)
  const [source, outline, author, working, judgings] = await Promise.all([
    loadSource(db.primary, id),
    loadOutline(db.primary, problem.id, row.problem_version),
    directory.findById(row.author_id),
    workingLanguagesFor(judge, [row]),
    mayInspect ? selectJudgings(db.primary, id, MAX_JUDGINGS_SHOWN) : [],
  ])
  const details: JudgingDetails | null = mayInspect ? JSON.parse(row.details ?? 'null') : null
  const { tests, groups } = details && canSee(viewer, problem) ? details : { tests: [], groups: [] }
  const isManager = canManage(viewer, problem)
  return {
    ...toSummary(viewer, row, problem, author, working),
    source,
    problem_version: row.problem_version,
    backend: row.backend,
    compile_output: details?.compileOutput ?? '',
    test_count: outline.testCount,
    tests: tests.map((test) => toOutcome(test, outline, isManager)),
    is_scored: outline.isScored,
    max_score: outline.maxScore,
    groups: groups.map(({ maxScore, ...group }) => ({ ...group, max_score: maxScore })),
    fault: faultFor(viewer, problem, details),
    judged_at: toTimeOrNull(row.finished_at),
    judgings: judgings.map(({ id, details, finished_at, ...judging }) => ({
      ...judging,
      is_current: id === row.judging_id,
      fault: faultFor(viewer, problem, JSON.parse(details ?? 'null')),
      judged_at: toTimeOrNull(finished_at),
    })),
    can_manage: isManager,
  }
}

/** Only its author shares a submission. The problem's managers may also take it back. */
export async function setSharing(judge: JudgeContext, user: User, id: string, isShared: boolean): Promise<void> {
  const { row, problem } = await requireSubmission(judge, user, id)
  if (row.author_id !== user.id && (isShared || !canManage(user, problem))) {
    throw new Refusal('forbidden', 'Only its author decides whether a submission is shared')
  }
  await judge.db.transaction((tx) => updateSubmission(tx, id, { is_shared: isShared ? 1 : 0 }))
}
