import type { Tx } from '../../../../platform/db/database.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { remarkCourse, remarkStudents } from '../marks/hooks.ts'
import { followSecrecy } from '../working/secrecy.ts'
import type { AssignmentRow } from './tables.ts'

/** After any change to an assignment's row or problems, with the course held. Students hear nothing of a draft. */
export async function assignmentChanged(
  judge: Pick<JudgeContext, 'courseTopics' | 'jobs'>,
  tx: Tx<JudgeTables>,
  { id, course_id, is_published }: AssignmentRow,
  wasPublished = false,
): Promise<void> {
  const { members, staff, assignment } = judge.courseTopics
  const isKnown = wasPublished || is_published === 1
  await judge.jobs.enqueue(tx, followSecrecy, { assignmentId: id })
  await (isKnown ? members : staff).publishOnCommit(tx, course_id, { kind: 'assignments' })
  await assignment.publishOnCommit(tx, id, { kind: 'assignments' })
  if (isKnown) await remarkCourse(judge, tx, course_id)
  else await staff.publishOnCommit(tx, course_id, { kind: 'marks' })
}

/** After a submission is stored or judged. A trial of the staff's has no student. */
export async function workChanged(
  judge: Pick<JudgeContext, 'courseTopics'>,
  tx: Tx<JudgeTables>,
  assignment: AssignmentRow,
  studentId: string | undefined,
): Promise<void> {
  await judge.courseTopics.staff.publishOnCommit(tx, assignment.course_id, { kind: 'work' })
  if (studentId) await remarkStudents(judge, tx, assignment, [studentId])
}
