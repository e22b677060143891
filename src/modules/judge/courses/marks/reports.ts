import { toTime } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import {
  MAX_SHOWN_TRIES,
  type MarkedTry,
  type MarkOverride,
  type MarkReport,
  type OwnMark,
  type OwnMarks,
  type ProblemReport,
} from '../../../../contracts/judge/courses/marks.ts'
import type { JudgeContext } from '../../context.ts'
import { isRecalled } from '../../problems/access.ts'
import { type MarkRules, sumPoints, valueTry } from '../../scoring/marks.ts'
import { type AssignmentAccess, areResultsOpen, type CourseAccess, holdsRole } from '../access.ts'
import type { AssignmentRow } from '../assignments/tables.ts'
import {
  type MarkedProblem,
  type MarkedSheet,
  markSheet,
  markSheets,
  readSheet,
  readSheets,
  type Sheet,
} from './marking.ts'
import { selectNewestTries, type TitledProblem } from './store.ts'
import { readNeighbours, requireStudent } from './students.ts'
import type { OverrideRow } from './tables.ts'

/** Even the full points would tell of the problems, so an exam has no mark before the student has worked on it or missed it. */
export function withheldAt(
  assignment: AssignmentRow,
  { terms, mark }: MarkedSheet,
  nowMs: number,
): MarkReport['withheld'] {
  if (mark.try_count === 0 && nowMs < (assignment.is_exam ? terms.dueAt : terms.opensAt)) return 'upcoming'
  return areResultsOpen(assignment) ? null : 'held'
}

function isTitleOpen(assignment: AssignmentRow, problem: TitledProblem, isStaff: boolean): boolean {
  if (isRecalled(problem, problem)) return false
  return isStaff || !assignment.is_exam || assignment.problems_released_at !== null
}

async function readTries(
  { db }: JudgeContext,
  userId: string,
  rules: MarkRules,
  { problem, counting }: MarkedProblem,
): Promise<MarkedTry[]> {
  if (!counting) return []
  const rows = await selectNewestTries(db.primary, problem.id, userId, MAX_SHOWN_TRIES)
  const tries = rows.map((row) => valueTry(rules, problem.weight, row))
  if (!tries.some(({ id }) => id === counting.id)) tries.push(counting)
  return tries.map(({ id, submitted_at, verdict, points, isLate, penaltyPercent }) => ({
    ...{ submission_id: id, submitted_at: toTime(submitted_at), verdict, points },
    ...{ is_late: isLate, penalty_percent: penaltyPercent, is_counting: id === counting.id },
  }))
}

function overridesOf(marked: MarkedSheet): OverrideRow[] {
  return [marked, ...marked.problems].flatMap(({ override }) => override ?? [])
}

/** One student's mark for one assignment, down to the submission: for the staff, and for that student. */
export async function readReport(
  judge: JudgeContext,
  access: AssignmentAccess,
  userIdOrMe: string,
): Promise<MarkReport> {
  const { course, assignment, viewer, nowMs } = access
  const userId = userIdOrMe === 'me' ? viewer.id : userIdOrMe
  const isStaff = holdsRole(access, 'assistant')
  if (!isStaff && userId !== viewer.id) throw new Refusal('course_student_not_found')
  const student = await requireStudent(judge, course.id, userId)
  const sheet = await readSheet(judge.db.primary, assignment)
  const marked = (await markSheet(judge.db.primary, sheet, [userId]))(userId)
  const withheld = withheldAt(assignment, marked, nowMs)
  const heading = {
    ...{ student, assignment_title: assignment.title, due_at: toTime(marked.terms.dueAt) },
    ...(isStaff ? await readNeighbours(judge, course.id, userId) : { previous: null, next: null }),
    ...{ withheld, may_override: isStaff && course.archived_at === null },
  }
  if (withheld && !isStaff) return { ...heading, mark: null, problems: [] }

  const authors = await judge.directory.load(overridesOf(marked).map(({ author_id }) => author_id))
  function present({ points, comment, author_id, created_at }: OverrideRow): MarkOverride {
    const author = authors.get(author_id)
    return {
      points,
      comment,
      author_name: author?.displayName || author?.username || '',
      created_at: toTime(created_at),
    }
  }
  const explain = (
    { mark, earnedPoints, override }: MarkedSheet | MarkedProblem,
    max_points: number,
  ): NonNullable<MarkReport['mark']> => ({
    ...{ ...mark, max_points, earned_points: earnedPoints },
    override: override ? present(override) : null,
  })

  const problems: ProblemReport[] = []
  for (const each of marked.problems) {
    const { id, label, title, titles, weight } = each.problem
    problems.push({
      ...{ ...explain(each, weight), id, label },
      ...(isTitleOpen(assignment, each.problem, isStaff)
        ? { title, titles: JSON.parse(titles) }
        : { title: null, titles: {} }),
      tries: await readTries(judge, userId, marked.rules, each),
    })
  }
  return { ...heading, mark: explain(marked, sheet.maxPoints), problems }
}

export async function readOwnMarks(judge: JudgeContext, { course, member, nowMs }: CourseAccess): Promise<OwnMarks> {
  if (member?.role !== 'student') throw new Refusal('course_student_not_found', 'Only students have marks')
  function toOwnMark(marked: MarkedSheet, { assignment, maxPoints }: Sheet): OwnMark {
    const withheld = withheldAt(assignment, marked, nowMs)
    const comments = overridesOf(marked).map(({ comment }) => comment)
    return {
      ...{ assignment_id: assignment.id, title: assignment.title, is_exam: assignment.is_exam === 1 },
      ...{ due_at: toTime(marked.terms.dueAt), withheld },
      mark: withheld ? null : { ...marked.mark, max_points: maxPoints, comments },
    }
  }
  const sheets = await readSheets(judge.db.primary, course.id)
  const [items = []] = await markSheets(judge.db.primary, sheets, [member.user_id], toOwnMark)
  const shown = items.flatMap(({ mark }) => mark ?? [])
  return {
    ...{ items, next_cursor: null, points: sumPoints(shown.map(({ points }) => points)) },
    max_points: sumPoints(shown.map(({ max_points }) => max_points)),
  }
}
