import { type Page, toTime, toTimeOrNull } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { Language } from '../../../contracts/judge/abilities.ts'
import type {
  Submission,
  SubmissionQuery,
  SubmissionSummary,
  TestOutcome,
} from '../../../contracts/judge/submissions.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import { hasRole, toPerson, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import type { TestResult } from '../grading/index.ts'
import { canManage, canSee, requireProblem } from '../problems/access.ts'
import { toProblemName } from '../problems/problems.ts'
import { findProblem, findProblems, loadOutline } from '../problems/store.ts'
import type { TaskOutline } from '../problems/stored-task.ts'
import type { ProblemRow } from '../problems/tables.ts'
import { canReadSubmission } from './access.ts'
import { hasLanguage } from './capacity.ts'
import type { JudgingDetails } from './results.ts'
import { findJudgedSubmission, type ListedSubmission, loadSource, selectSubmissions } from './store.ts'

/** Verdicts are read without asking after the workers. */
async function workingLanguagesFor({ capacity }: JudgeContext, rows: ListedSubmission[]): Promise<Language[]> {
  return rows.some(({ status }) => status !== 'done') ? (await capacity()).working : []
}

function toSummary(
  viewer: User,
  row: ListedSubmission,
  problem: ProblemRow | undefined,
  author: User | undefined,
  working: Language[],
): SubmissionSummary {
  const { id, verdict, score, time_ms, memory_kb, language, problem_id } = row
  const isWaiting = row.status !== 'done' && !hasLanguage(working, language)
  return {
    ...{ id, verdict, score, time_ms, memory_kb, language, problem_id },
    // A worker that died has left the status that it had reached.
    status: isWaiting ? 'queued' : row.status,
    is_waiting_for_worker: isWaiting,
    problem: problem && canSee(viewer, problem) ? toProblemName(problem) : null,
    author: author ? toPerson(author) : null,
    created_at: toTime(row.created_at),
  }
}

/** A secret test's name may describe it, and what a program or a checker printed there may repeat it. */
function toOutcome(test: TestResult, outline: TaskOutline, isManager: boolean): TestOutcome {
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

/** Once a problem is hidden, an author keeps their source and verdict, and sees nothing of the problem. */
export async function showSubmission(judge: JudgeContext, viewer: User, id: string): Promise<Submission> {
  const { db, directory } = judge
  const row = await findJudgedSubmission(db.primary, id)
  const problem = row && (await findProblem(db.primary, 'id', row.problem_id))
  if (!row || !problem || !canReadSubmission(viewer, row, problem)) throw new Refusal('submission_not_found')
  const [source, outline, author, working] = await Promise.all([
    loadSource(db.primary, id),
    loadOutline(db.primary, problem.id, row.problem_version),
    directory.findById(row.author_id),
    workingLanguagesFor(judge, [row]),
  ])
  const details: JudgingDetails | null = JSON.parse(row.details ?? 'null')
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
    fault: (isManager && details?.problemFault) || (hasRole(viewer, 'admin') && details?.fault) || null,
    judged_at: toTimeOrNull(row.finished_at),
  }
}

export async function listSubmissions(
  judge: JudgeContext,
  viewer: User,
  { problem_id, author, cursor, limit }: SubmissionQuery,
): Promise<Page<SubmissionSummary>> {
  const named = problem_id === undefined ? undefined : await requireProblem(judge, viewer, problem_id)
  if (author === 'anyone' && !(named ? canManage(viewer, named) : hasRole(viewer, 'admin'))) {
    throw new Refusal('forbidden', "Only admins and a problem's owner may list other people's submissions")
  }
  const rows = await selectSubmissions(judge.db.primary, {
    authorId: author === 'me' ? viewer.id : undefined,
    problemId: named?.id,
    before: idCursor(cursor),
    limit: limit + 1,
  })
  const problemRows = await findProblems(judge.db.primary, [...new Set(rows.map((row) => row.problem_id))])
  const problems = new Map(problemRows.map((problem) => [problem.id, problem]))
  const authors = await judge.directory.load(rows.map((row) => row.author_id))
  const working = await workingLanguagesFor(judge, rows)
  return toPage(
    rows,
    limit,
    (row) => row.id,
    (row) => toSummary(viewer, row, problems.get(row.problem_id), authors.get(row.author_id), working),
  )
}
