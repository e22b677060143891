import type { ContestRunRow } from '../contests/competing/tables.ts'
import { isFrozenAt, phaseOf } from '../contests/phases.ts'
import type { TryRow } from '../courses/working/tables.ts'
import type { JudgingDetails } from '../submissions/results.ts'
import type { JudgingRow, SubmissionRow } from '../submissions/tables.ts'
import { isBuiltIn, languageOf, readTests, verdictOf } from './codes.ts'
import type { Contests } from './contests.ts'
import type { Courses } from './courses.ts'
import { idOf, type Move, timeOf, within } from './move.ts'
import type { CarriedProblem, Problems } from './problems.ts'
import type { Row } from './schema.ts'
import { FULL_SCORE } from './tasks.ts'
import type { People } from './users.ts'

export interface Arrived {
  people: People
  problems: Problems
  contests: Contests
  courses: Courses
}

export interface PlannedSubmission {
  submission: SubmissionRow
  source: string
  judging: JudgingRow
  run?: ContestRunRow
  attempt?: TryRow
  courseId?: string
}

type Misc = Row<'submission_misc'> | undefined
type Result = Pick<JudgingRow, 'verdict' | 'score' | 'time_ms' | 'memory_kb' | 'details'>

const MAX_INTEGER = 2 ** 31 - 1

/** Leverage adds up the tests' times, where we give the longest. */
function resultOf(row: Row<'submission'>, misc: Misc, problem: CarriedProblem): Result & { share: number } {
  const recorded = verdictOf(row.status)
  const verdict = recorded ?? 'JE'
  const hasRun = verdict !== 'CE' && verdict !== 'JE'
  const { tests, listed } = readTests(hasRun ? (misc?.judgeResult ?? '') : '')
  const passed = tests.filter((test) => test.verdict === 'AC').length
  const share = verdict === 'AC' ? 1 : problem.isScored ? passed / Math.max(listed, problem.testCount, 1) : 0
  const fault = verdict === 'JE' ? `Leverage gave no verdict: its status was ${row.status}.` : null
  const compileOutput = misc?.compileErrorMsg ?? ''
  const details: JudgingDetails = { compileOutput, tests, groups: [], problemFault: null, fault }
  const timeMs = tests.length > 0 ? Math.max(...tests.map((test) => test.timeMs)) : row.time
  return {
    ...{ verdict, share, score: Math.round(share * FULL_SCORE * 100) / 100, details: JSON.stringify(details) },
    time_ms: hasRun && timeMs !== null ? within(timeMs, 0, MAX_INTEGER) : null,
    memory_kb: hasRun && row.memory !== null ? within(row.memory / 1024, 0, MAX_INTEGER) : null,
  }
}

/** Undefined when its author or its problem is missing. */
export function planSubmission(
  move: Move,
  { people, problems, contests, courses }: Arrived,
  row: Row<'submission'>,
  misc: Misc,
): PlannedSubmission | undefined {
  const { tally } = move
  const [author, problem] = [people.get(row.userId), problems.get(row.problemId)]
  if (!author || !problem) return void tally.remark('orphan', `submission ${row.id}`)
  const language = languageOf(row.language)
  if (!verdictOf(row.status)) tally.remark('no_verdict', String(row.id))
  if (!misc) tally.remark('no_source', String(row.id))
  if (!isBuiltIn(language)) tally.remark('language', String(row.id))

  const created_at = timeOf(move, row.createdAt) ?? 0
  const [id, judging_id] = [idOf('submission', row.id, created_at), idOf('judging', row.id, created_at)]
  const { share, ...result } = resultOf(row, misc, problem)
  const { verdict, score } = result
  const submission: SubmissionRow = {
    ...{ id, problem_id: problem.id, author_id: author.id, language, judging_id, verdict, score, created_at },
    ...{ is_shared: 0, contest_id: null, assignment_id: null, is_withheld: 0 },
  }
  const judging: JudgingRow = {
    ...{ id: judging_id, submission_id: id, number: 1, problem_version: 1, status: 'done', ...result },
    ...{ backend: 'leverage', is_held: 0, created_at, finished_at: created_at },
  }
  const planned = { submission, judging, source: misc?.code ?? '' }
  const scored = { id, submitted_at: created_at, verdict, share }

  const carried = contests.get(row.contestId ?? -1)
  if (carried) {
    const { contest } = carried
    const [contest_problem_id, entrant_id] = [carried.placeIds.get(problem.id), carried.entrantIds.get(author.id)]
    if (contest_problem_id && entrant_id && phaseOf(contest, created_at) === 'running') {
      const nowMs = move.judge.clock.now()
      const is_withheld = phaseOf(contest, nowMs) !== 'ended' || isFrozenAt(contest, nowMs) ? 1 : 0
      const run: ContestRunRow = {
        ...{ ...scored, contest_id: contest.id, entrant_id, contest_problem_id, submission_id: id, language },
        ...{ external_id: null, subtask_shares: null, judged_at: created_at, is_overridden: 0, is_ignored: 0 },
      }
      return { ...planned, submission: { ...submission, contest_id: contest.id, is_withheld }, run }
    }
    tally.remark('not_a_run', String(row.id))
  }

  const course = courses.get(row.courseId ?? -1)
  if (!course) return planned
  const place = course.places.get(problem.id)
  const isStudent = course.studentIds.has(author.id)
  const isInTime = created_at >= course.opens_at && created_at < course.due_at
  if (!place || !isStudent || !isInTime) tally.remark('not_a_try', String(row.id))
  if (!place) return planned
  const { assignment_id } = place
  const attempt: TryRow = { ...scored, assignment_id, assignment_problem_id: place.id, user_id: author.id }
  // One that is late stays a try, so that a later deadline makes it count.
  return {
    ...planned,
    submission: { ...submission, assignment_id },
    ...(isStudent && { attempt, courseId: course.id }),
  }
}
