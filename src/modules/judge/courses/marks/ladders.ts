import type { Change, SortedSets } from '../../../../platform/sorted-sets/sorted-sets.ts'
import type { JudgeContext } from '../../context.ts'
import { digestOf, keepLadders, type Ladders } from '../../ladders.ts'
import { tieKeyOf } from '../../scoring/index.ts'
import { sumPoints } from '../../scoring/marks.ts'
import { readBoard, selectChangedAfter } from './board-store.ts'
import { inSlices, markSheets, type Sheet } from './marking.ts'
import { type StudentRow, selectStudents } from './store.ts'
import type { CourseBoardRow } from './tables.ts'

type Deps = Pick<JudgeContext, 'db' | 'stopping'>

/** One order of a course's students, or of one class. */
export interface CourseLadder {
  key: string
  courseId: string
  sheets: Sheet[]
  /** Null for those who are in no class. */
  classId: string | null | undefined
}

/** The board must be read before the sheets, so that no set of a new epoch is filled under old rules. */
export function ladderOf(board: CourseBoardRow, sheets: Sheet[], classId: CourseLadder['classId']): CourseLadder {
  const rules = sheets.map(({ assignment: row, problems }) => [
    [row.id, row.due_at, row.late_minutes, row.late_penalty_percent, row.late_penalty_per, row.gives_partial_credit],
    problems.map(({ id, weight }) => [id, weight]),
  ])
  const scope = classId === undefined ? 'all' : (classId ?? 'none')
  const key = ['judge:course', board.course_id, board.epoch, digestOf(rules), scope].join(':')
  return { key, courseId: board.course_id, sheets, classId }
}

export function memberOf({ user_id, name }: StudentRow): string {
  return tieKeyOf({ id: user_id, name })
}

function sortKeyOf(points: number): number {
  return -1 - Math.round(points * 100)
}

export function pointsOf(sortKey: number): number {
  return Math.abs(sortKey + 1) / 100
}

/** A change of students or names begins a new epoch, so no one ever has to be taken out of a set. */
async function* readChanges(
  judge: Deps,
  { courseId, sheets, classId }: CourseLadder,
  applied: number | undefined,
  version: number,
): AsyncGenerator<Change[]> {
  const db = judge.db.primary
  const changed = applied === undefined ? undefined : await selectChangedAfter(db, courseId, applied)
  const students = (await selectStudents(db, courseId, { classId })).filter(
    ({ user_id }) => changed?.has(user_id) ?? true,
  )
  for await (const slice of inSlices(students)) {
    judge.stopping.throwIfAborted()
    const rows = await markSheets(
      db,
      sheets,
      slice.map(({ user_id }) => user_id),
      ({ mark }) => mark.points,
    )
    yield slice.map((student, index) => ({
      member: memberOf(student),
      score: sortKeyOf(sumPoints(rows[index] ?? [])),
      version,
    }))
  }
}

export function createCourseLadders(judge: Deps, sets: SortedSets): Ladders<CourseLadder> {
  return keepLadders<CourseLadder>(sets, {
    readVersion: async ({ courseId }) => (await readBoard(judge.db.primary, courseId)).version,
    readChanges: (ladder, applied, reached) => readChanges(judge, ladder, applied, reached),
  })
}
