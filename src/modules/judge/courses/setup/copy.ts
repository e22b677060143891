import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { CopiedCourse, CourseCopy } from '../../../../contracts/judge/courses/setup.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { canManage, canSee } from '../../problems/access.ts'
import { holdProblem } from '../../problems/store.ts'
import type { JudgeTables } from '../../tables.ts'
import type { CourseAccess } from '../access.ts'
import type { AssignmentProblemRow, AssignmentRow } from '../assignments/tables.ts'
import { insertClasses, selectClasses } from '../members/class-store.ts'
import { insertMembers } from '../members/store.ts'
import { newCourseRow, newMemberRow } from '../new-rows.ts'
import { selectAssignmentProblems } from '../store.ts'
import { showCourse } from './describe.ts'
import { shiftingBy } from './shift-days.ts'
import {
  deleteCourseRow,
  insertCourseIfFree,
  insertWholeAssignment,
  selectAssignments,
  selectSittings,
} from './store.ts'

interface Copying {
  copier: User
  courseId: string
  /** The new id of each class. */
  classIds: Map<string, string>
  shift(atMs: number): number
}

/** Gives the labels of the problems that the copier may not use. */
async function copyAssignment(
  { newId, clock }: JudgeContext,
  tx: Tx<JudgeTables>,
  { copier, courseId, classIds, shift }: Copying,
  source: AssignmentRow,
): Promise<string[]> {
  const assignment_id = newId()
  const shifted = ({ opens_at, due_at }: Pick<AssignmentRow, 'opens_at' | 'due_at'>) => {
    const [opensMs, dueMs] = [shift(opens_at), shift(due_at)]
    // The hour that summer time skips may swallow a short one.
    return { opens_at: opensMs, due_at: dueMs > opensMs ? dueMs : opensMs + due_at - opens_at }
  }
  const places = await selectAssignmentProblems(tx, source.id)
  const kept: AssignmentProblemRow[] = []
  // Held in the order of their ids, so that none is hidden or deleted meanwhile.
  for (const place of places.toSorted((a, b) => (a.problem_id < b.problem_id ? -1 : 1))) {
    const problem = await holdProblem(tx, place.problem_id)
    if (!problem || !canSee(copier, problem)) continue
    kept.push({ ...place, id: newId(), assignment_id, is_borrowed: canManage(copier, problem) ? 0 : 1 })
  }
  const sittings = (await selectSittings(tx, source.id)).flatMap((sitting) => {
    const class_id = classIds.get(sitting.class_id)
    return class_id ? { assignment_id, class_id, ...shifted(sitting) } : []
  })
  const assignment: AssignmentRow = {
    ...{ ...source, ...shifted(source), id: assignment_id, course_id: courseId, created_at: clock.now() },
    ...{ is_published: 0, results_released_at: null, problems_released_at: null },
  }
  await insertWholeAssignment(tx, assignment, kept, sittings)
  return places.map(({ label }) => label).filter((label) => !kept.some((place) => place.label === label))
}

/** An assignment at a time. The copier becomes its teacher last, so a copy that was cut short is in nobody's list. */
export async function copyCourse(
  judge: JudgeContext,
  { course: source, viewer: copier }: CourseAccess,
  { title, term, shift_days, time_zone }: CourseCopy,
): Promise<CopiedCourse> {
  const { db, newId, clock } = judge
  const fresh = { id: newId(), title, term, join_code: null, archived_at: null, created_at: clock.now() }
  const course = newCourseRow(judge, { ...source, ...fresh })
  const classIds = new Map<string, string>()
  const classes = (await selectClasses(db.primary, source.id)).map(({ id, name }) => {
    const copy = { id: newId(), course_id: course.id, name }
    classIds.set(id, copy.id)
    return copy
  })
  const copying = { copier, courseId: course.id, classIds, shift: shiftingBy(shift_days, time_zone) }
  const left_out: CopiedCourse['left_out'] = []
  await db.transaction(async (tx) => {
    await insertCourseIfFree(tx, course)
    await insertClasses(tx, classes)
  })
  try {
    for (const assignment of await selectAssignments(db.primary, source.id)) {
      const labels = await db.transaction((tx) => copyAssignment(judge, tx, copying, assignment))
      if (labels.length > 0) left_out.push({ assignment: assignment.title, labels })
      await yieldToOthers()
    }
    await db.transaction(async (tx) => {
      await insertMembers(tx, [newMemberRow(judge, copier, { course_id: course.id, role: 'teacher' })])
      await judge.audit.record(tx, copier, 'judge.course-copy', source.title, title)
    })
  } catch (error) {
    await db.transaction((tx) => deleteCourseRow(tx, course.id))
    throw error
  }
  return { course: await showCourse(judge, copier, course.id), left_out }
}
