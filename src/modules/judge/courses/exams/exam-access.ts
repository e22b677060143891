import { Refusal } from '../../../../contracts/errors.ts'
import type { CourseRole } from '../../../../contracts/judge/courses/courses.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import type { Confinements, User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { type AssignmentAccess, requireAssignment, requireUnarchived } from '../access.ts'
import type { AssignmentRow } from '../assignments/tables.ts'
import { findAssignment } from '../store.ts'

export interface ExamContext extends JudgeContext {
  confinements: Pick<Confinements, 'readUse'>
}

export async function requireExam(
  judge: JudgeContext,
  viewer: User,
  id: string,
  least?: CourseRole,
): Promise<AssignmentAccess> {
  const access = await requireAssignment(judge, viewer, id, least)
  if (!access.assignment.is_exam) throw new Refusal('not_an_exam')
  return access
}

/** Holds its course, and returns the exam as it is then. */
export async function holdExam(tx: Tx<JudgeTables>, { course, assignment }: AssignmentAccess): Promise<AssignmentRow> {
  await requireUnarchived(tx, course.id)
  const exam = await findAssignment(tx, assignment.id)
  if (!exam) throw new Refusal('assignment_not_found')
  if (!exam.is_exam) throw new Refusal('not_an_exam')
  return exam
}

export function recordDeed(
  { audit }: JudgeContext,
  tx: Tx<JudgeTables>,
  { viewer, course, assignment }: AssignmentAccess,
  deed: string,
  detail?: string,
): Promise<void> {
  return audit.record(tx, viewer, `judge.course-exam-${deed}`, `${course.title}: ${assignment.title}`, detail)
}
