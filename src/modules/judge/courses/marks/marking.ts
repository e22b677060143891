import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { Mark } from '../../../../contracts/judge/courses/marks.ts'
import { MINUTE_MS } from '../../../../platform/clock.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { addTry, type MarkRules, NO_WORK, sumPoints, type ValuedTry, valueTry, type Work } from '../../scoring/marks.ts'
import type { JudgeTables } from '../../tables.ts'
import type { AssignmentRow } from '../assignments/tables.ts'
import { readTerms, type Terms, termsOf } from '../working/terms.ts'
import {
  selectOverrides,
  selectPublishedAssignments,
  selectTitledProblems,
  selectTriesAfter,
  type TitledProblem,
} from './store.ts'
import { type OverrideRow, WHOLE } from './tables.ts'

type Db = Sql<JudgeTables>

export const STUDENTS_AT_ONCE = 100
const TRIES_AT_ONCE = 1000
const SHEETS_AT_ONCE = 20

/** An assignment, with all that is the same for each of its students. */
export interface Sheet {
  assignment: AssignmentRow
  problems: TitledProblem[]
  maxPoints: number
}

interface Marked {
  mark: Mark
  earnedPoints: number
  override: OverrideRow | undefined
}

export interface MarkedProblem extends Marked {
  problem: TitledProblem
  counting: ValuedTry | undefined
}

export interface MarkedSheet extends Marked {
  terms: Terms
  rules: MarkRules
  problems: MarkedProblem[]
}

export async function readSheet(db: Db, assignment: AssignmentRow): Promise<Sheet> {
  return toSheet(assignment, await selectTitledProblems(db, { assignmentIds: [assignment.id] }))
}

/** Drafts have no marks. */
export async function readSheets(db: Db, courseId: string): Promise<Sheet[]> {
  const sheets: Sheet[] = []
  for await (const assignments of inSlices(await selectPublishedAssignments(db, courseId), SHEETS_AT_ONCE)) {
    const problems = await selectTitledProblems(db, { assignmentIds: assignments.map(({ id }) => id) })
    sheets.push(...assignments.map((assignment) => toSheet(assignment, problems)))
  }
  return sheets
}

function toSheet(assignment: AssignmentRow, among: TitledProblem[]): Sheet {
  const problems = among.filter((problem) => problem.assignment_id === assignment.id)
  return { assignment, problems, maxPoints: sumPoints(problems.map(({ weight }) => weight)) }
}

export async function* inSlices<Item>(items: readonly Item[], size = STUDENTS_AT_ONCE): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += size) {
    if (start > 0) await yieldToOthers()
    yield items.slice(start, start + size)
  }
}

/** An exam takes tries only while it is sat, so none is late, even if its sitting is moved afterwards. */
function rulesOf(assignment: AssignmentRow, terms: Terms): MarkRules {
  return {
    givesPartialCredit: assignment.gives_partial_credit === 1,
    dueAtMs: assignment.is_exam ? null : terms.dueAt,
    lateWindowMs: assignment.late_minutes * MINUTE_MS,
    penaltyPercent: assignment.late_penalty_percent,
    penaltyPer: assignment.late_penalty_per,
  }
}

export function sumMarks(marks: readonly Mark[]): Mark {
  return {
    points: sumPoints(marks.map(({ points }) => points)),
    try_count: marks.reduce((count, { try_count }) => count + try_count, 0),
    is_late: marks.some(({ is_late }) => is_late),
    is_overridden: marks.some(({ is_overridden }) => is_overridden),
    is_pending: marks.some(({ is_pending }) => is_pending),
  }
}

function overridden(earned: Mark, override: OverrideRow | undefined): Marked {
  const points = override?.points ?? null
  const mark = points === null ? earned : { ...earned, points, is_overridden: true }
  return { mark, earnedPoints: earned.points, override }
}

function markProblem(problem: TitledProblem, work: Work, override: OverrideRow | undefined): MarkedProblem {
  const { counting, tryCount, isPending } = work
  const earned = {
    ...{ points: counting?.points ?? 0, try_count: tryCount, is_late: counting?.isLate ?? false },
    ...{ is_overridden: false, is_pending: isPending },
  }
  return { ...overridden(earned, override), problem, counting }
}

/**
 * Derives the marks of a slice of students, and returns the function that gives each one's. `onTry` sees every try,
 * each student's oldest first.
 */
export async function markSheet(
  db: Db,
  { assignment, problems }: Sheet,
  userIds: string[],
  onTry?: (userId: string, problem: TitledProblem, made: ValuedTry) => void,
): Promise<(userId: string) => MarkedSheet> {
  const of = { assignmentId: assignment.id, userIds }
  const [allTerms, overrideRows] = await Promise.all([readTerms(db, assignment, userIds), selectOverrides(db, of)])
  const termsFor = (userId: string): Terms => allTerms.get(userId) ?? termsOf(assignment)
  const overrides = new Map(overrideRows.map((row) => [`${row.user_id} ${row.target}`, row]))
  const problemsById = new Map(problems.map((problem) => [problem.id, problem]))
  const works = new Map<string, Work>()
  for (let after = { userId: '', id: '' }; ; ) {
    const tries = await selectTriesAfter(db, { ...of, ...after, limit: TRIES_AT_ONCE })
    for (const row of tries) {
      const problem = problemsById.get(row.assignment_problem_id)
      if (!problem) continue
      const made = valueTry(rulesOf(assignment, termsFor(row.user_id)), problem.weight, row)
      const key = `${row.user_id} ${problem.id}`
      works.set(key, addTry(works.get(key) ?? NO_WORK, made))
      onTry?.(row.user_id, problem, made)
    }
    await yieldToOthers()
    const last = tries[TRIES_AT_ONCE - 1]
    if (!last) break
    after = { userId: last.user_id, id: last.id }
  }

  return (userId) => {
    const marked = problems.map((problem) => {
      const key = `${userId} ${problem.id}`
      return markProblem(problem, works.get(key) ?? NO_WORK, overrides.get(key))
    })
    const total = overridden(sumMarks(marked.map(({ mark }) => mark)), overrides.get(`${userId} ${WHOLE}`))
    const terms = termsFor(userId)
    return { ...total, terms, rules: rulesOf(assignment, terms), problems: marked }
  }
}

/** For each of a slice of students, in their order, what `pick` takes from each sheet. */
export async function markSheets<Picked>(
  db: Db,
  sheets: readonly Sheet[],
  userIds: string[],
  pick: (marked: MarkedSheet, sheet: Sheet) => Picked,
): Promise<Picked[][]> {
  const rows = userIds.map((userId) => ({ userId, picked: [] as Picked[] }))
  for (const sheet of userIds.length > 0 ? sheets : []) {
    const markOf = await markSheet(db, sheet, userIds)
    for (const { userId, picked } of rows) picked.push(pick(markOf(userId), sheet))
  }
  return rows.map(({ picked }) => picked)
}
