import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { AssignmentChange, NewAssignment } from '../../../../contracts/judge/courses/assignments.ts'
import { MAX_ASSIGNMENTS } from '../../../../contracts/judge/courses/courses.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { requireAssignment, requireCourse, requireUnarchived } from '../access.ts'
import { followExam } from '../exams/hooks.ts'
import { newAssignmentRow } from '../new-rows.ts'
import { selectAssignmentProblems } from '../store.ts'
import { requireChangeable } from './changeable.ts'
import { assignmentChanged } from './changes.ts'
import { deleteExtensions } from './extension-store.ts'
import { tellOfAssignment } from './notices.ts'
import { arrangeProblems, holdWanted, noProblems } from './problems.ts'
import { checkSettings, describeChange, withSettings } from './settings.ts'
import { countAssignments, deleteAssignmentRow, hasRowsIn, insertAssignment, updateAssignment } from './store.ts'

/** Returns its id. It is a draft unless the teacher says otherwise. */
export async function createAssignment(
  judge: JudgeContext,
  user: User,
  course_id: string,
  { problems: wanted = [], ...given }: NewAssignment,
): Promise<string> {
  await requireCourse(judge, user, course_id, 'teacher')
  const row = withSettings(newAssignmentRow(judge, { course_id, title: given.title, opens_at: 0, due_at: 0 }), given)
  await checkSettings(judge, given)
  await judge.db.transaction(async (tx) => {
    const addable = await holdWanted(tx, user, wanted)
    const course = await requireUnarchived(tx, course_id)
    if ((await countAssignments(tx, course_id)) >= MAX_ASSIGNMENTS) {
      throw new Refusal('too_many_assignments', `A course may have ${MAX_ASSIGNMENTS} assignments`)
    }
    await insertAssignment(tx, row)
    await arrangeProblems(judge, tx, user, row, { wanted, addable })
    if (row.is_published) await judge.jobs.enqueue(tx, tellOfAssignment, { assignmentId: row.id, after: '' })
    await judge.audit.record(tx, user, 'judge.course-assignment-create', `${course.title}: ${row.title}`)
    await assignmentChanged(judge, tx, row)
  })
  return row.id
}

export async function changeAssignment(
  judge: JudgeContext,
  user: User,
  id: string,
  given: AssignmentChange,
): Promise<void> {
  const access = await requireAssignment(judge, user, id, 'teacher')
  await checkSettings(judge, given, access.assignment)
  await judge.db.transaction(async (tx) => {
    const { assignment: before, subject } = await requireChangeable(tx, access)
    const after = withSettings(before, given)
    const change = describeChange(before, after)
    if (change === '') return
    if (after.is_exam !== before.is_exam) {
      if ((await hasRowsIn(tx, 'assignment_tries', id)) || (await hasRowsIn(tx, 'exam_attendance', id))) {
        throw invalidFields({
          field: 'is_exam',
          code: 'fixed_by_work',
          message: 'A student has begun, so this is fixed',
        })
      }
      await deleteExtensions(tx, id)
    }
    if (after.is_published > before.is_published) {
      if ((await selectAssignmentProblems(tx, id)).length === 0) throw noProblems('is_published')
      await judge.jobs.enqueue(tx, tellOfAssignment, { assignmentId: id, after: '' })
    }
    await updateAssignment(tx, id, after)
    if (after.is_exam) await followExam(judge, tx, id)
    await judge.audit.record(tx, user, 'judge.course-assignment-change', subject, change)
    await assignmentChanged(judge, tx, after, before.is_published === 1)
  })
}

/** Never with a student's work. The staff's trials stay theirs, and private. */
export async function deleteAssignment(judge: JudgeContext, user: User, id: string): Promise<void> {
  const access = await requireAssignment(judge, user, id, 'teacher')
  await judge.db.transaction(async (tx) => {
    const { assignment, subject } = await requireChangeable(tx, access)
    if (await hasRowsIn(tx, 'assignment_tries', id)) throw new Refusal('assignment_has_work')
    await deleteAssignmentRow(tx, id)
    if (assignment.is_exam) await followExam(judge, tx, id)
    await judge.audit.record(tx, user, 'judge.course-assignment-delete', subject)
    await assignmentChanged(judge, tx, assignment)
  })
}
