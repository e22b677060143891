import { toTimeOrNull } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { Submission, TestOutcome } from '../../../contracts/judge/submissions.ts'
import { hasRole, type User } from '../../accounts/index.ts'
import { isStaff } from '../contests/access.ts'
import { isVerdictOnly, withVerdictOnly } from '../contests/competing/feedback.ts'
import { canSeeOnSite, mayReadInContest } from '../contests/competing/problem-access.ts'
import { selectPlacings } from '../contests/competing/store.ts'
import type { JudgeContext } from '../context.ts'
import { holdsRole } from '../courses/access.ts'
import { toHeldSubmission } from '../courses/working/held-results.ts'
import { loadOrigins } from '../courses/working/origins.ts'
import { findReadablePlace, sharesSecrets } from '../courses/working/problem-access.ts'
import type { TestResult } from '../grading/index.ts'
import { canManage } from '../problems/access.ts'
import { loadOutline } from '../problems/store.ts'
import type { TaskOutline } from '../problems/stored-task.ts'
import { requireSubmission } from './access.ts'
import { findInPlay } from './in-play.ts'
import { toSummary, workingLanguagesFor } from './lists.ts'
import type { JudgingDetails } from './results.ts'
import { loadSource, selectJudgings, updateSubmission } from './store.ts'
import type { JudgingRow } from './tables.ts'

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

export function faultFor(viewer: User, isManager: boolean, details: JudgingDetails | null): string | null {
  return (isManager && details?.problemFault) || (hasRole(viewer, 'admin') && details?.fault) || null
}

/**
 * Once a problem is hidden, an author keeps their source and verdict, and sees nothing of the problem. Those with whom
 * a submission is only shared get its source and verdict. `shown` stands in for the judging that counts.
 */
export async function showSubmission(
  judge: JudgeContext,
  viewer: User,
  id: string,
  shown?: JudgingRow,
): Promise<Submission> {
  const { db, directory } = judge
  const { row: stored, problem, mayInspect, access, work } = await requireSubmission(judge, viewer, id)
  const row = { ...stored, ...shown, id, created_at: stored.created_at }
  const [source, outline, author, working, judgings, [placing], originOf, set] = await Promise.all([
    loadSource(db.primary, id),
    loadOutline(db.primary, problem.id, row.problem_version),
    directory.findById(row.author_id),
    workingLanguagesFor(judge, [row]),
    mayInspect ? selectJudgings(db.primary, id, MAX_JUDGINGS_SHOWN) : [],
    access && mayInspect ? selectPlacings(db.primary, [row]) : [],
    loadOrigins(db.primary, [row]),
    work && findReadablePlace(db.primary, work, problem),
  ])
  const details: JudgingDetails | null = mayInspect ? JSON.parse(row.details ?? 'null') : null
  const isJury = access !== undefined && isStaff(access, 'judge')
  const teaches = work !== undefined && holdsRole(work, 'assistant')
  // Any setter can borrow a public problem for a contest or a course, which gives its staff none of the secrets.
  const isManager =
    canManage(viewer, problem) ||
    (isJury && placing?.is_borrowed === 0) ||
    (work !== undefined && set !== undefined && (await sharesSecrets(db.primary, work, set, problem)))
  const seesProblem =
    canSeeOnSite(viewer, problem) || set || (access && placing && mayReadInContest(access, placing, problem))
  const { tests, groups } = details && seesProblem ? details : { tests: [], groups: [] }
  const submission: Submission = {
    ...toSummary(viewer, row, problem, author, working, placing),
    assignment: originOf(row),
    source,
    problem_version: row.problem_version,
    backend: row.backend,
    compile_output: details?.compileOutput ?? '',
    test_count: outline.testCount,
    tests: tests.map((test) => toOutcome(test, outline, isManager)),
    is_verdict_only: false,
    is_scored: outline.isScored,
    max_score: outline.maxScore,
    groups: groups.map(({ maxScore, ...group }) => ({ ...group, max_score: maxScore })),
    fault: faultFor(viewer, isManager, details),
    judged_at: toTimeOrNull(row.finished_at),
    judgings: judgings.map(({ id, details, finished_at, ...judging }) => ({
      ...judging,
      is_current: id === row.judging_id,
      fault: faultFor(viewer, isManager, JSON.parse(details ?? 'null')),
      judged_at: toTimeOrNull(finished_at),
    })),
    can_manage: canManage(viewer, problem),
  }
  if (row.is_result_held && !teaches) return toHeldSubmission(submission)
  return isVerdictOnly(row, access?.contest) && !isJury ? toVerdictOnly(submission) : submission
}

function toVerdictOnly(submission: Submission): Submission {
  return {
    ...withVerdictOnly(submission),
    is_verdict_only: true,
    tests: submission.tests.filter((test) => test.is_sample),
    groups: [],
    judgings: submission.judgings.map(withVerdictOnly),
  }
}

/** Only its author shares a submission. The problem's managers may also take it back. */
export async function setSharing(judge: JudgeContext, user: User, id: string, isShared: boolean): Promise<void> {
  const { row, problem } = await requireSubmission(judge, user, id)
  if (row.author_id !== user.id && (isShared || !canManage(user, problem))) {
    throw new Refusal('forbidden', 'Only its author decides whether a submission is shared')
  }
  if (isShared && row.assignment_id) throw new Refusal('course_work_private')
  if (isShared && row.is_withheld) throw new Refusal('submission_withheld')
  if (isShared && (await findInPlay(judge, [problem.id])).size > 0) throw new Refusal('problem_in_play')
  await judge.db.transaction((tx) => updateSubmission(tx, id, { is_shared: isShared ? 1 : 0 }))
}
