import type { Tx } from '../../../../platform/db/database.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { areResultsOpen } from '../access.ts'
import type { AssignmentRow } from '../assignments/tables.ts'
import { advanceBoard, noteChanges } from './board-store.ts'

type Deps = Pick<JudgeContext, 'courseTopics'>
type Marked = Pick<AssignmentRow, 'course_id' | 'is_published' | 'is_exam' | 'holds_results' | 'results_released_at'>

const NOTED_AT_ONCE = 100

/** Exams and held results move no place, and so cannot be told from the ranking. */
export function isRanked(assignment: Marked): boolean {
  return assignment.is_published === 1 && assignment.is_exam === 0 && areResultsOpen(assignment)
}

/**
 * After a change to these students' tries, extensions or overrides. Like `remarkCourse`, it takes the last lock of its
 * transaction, and sends the live hint `marks` to those who may know.
 */
export async function remarkStudents(
  { courseTopics }: Deps,
  tx: Tx<JudgeTables>,
  assignment: Marked,
  userIds: string[],
): Promise<void> {
  if (userIds.length === 0) return
  const courseId = assignment.course_id
  // Noted even while it is not ranked: the caller may have read the assignment just before its release.
  if (userIds.length > NOTED_AT_ONCE) await advanceBoard(tx, courseId, 'epoch')
  else await noteChanges(tx, courseId, [...new Set(userIds)], (await advanceBoard(tx, courseId, 'version')).version)
  await courseTopics[isRanked(assignment) ? 'members' : 'staff'].publishOnCommit(tx, courseId, { kind: 'marks' })
}

/** After a change to a course's students, their names or classes, or an assignment's rules, problems or release. */
export async function remarkCourse({ courseTopics }: Deps, tx: Tx<JudgeTables>, courseId: string): Promise<void> {
  await advanceBoard(tx, courseId, 'epoch')
  await courseTopics.members.publishOnCommit(tx, courseId, { kind: 'marks' })
}
