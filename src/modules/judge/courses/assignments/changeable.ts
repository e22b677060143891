import { Refusal } from '../../../../contracts/errors.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import { type AssignmentAccess, requireUnarchived } from '../access.ts'
import { findAssignment } from '../store.ts'
import type { AssignmentRow } from './tables.ts'

/** Holds the course, and returns the assignment as it is now, with its name for the audit log. */
export async function requireChangeable(
  tx: Sql<JudgeTables>,
  access: AssignmentAccess,
): Promise<{ assignment: AssignmentRow; subject: string }> {
  const course = await requireUnarchived(tx, access.course.id)
  const assignment = await findAssignment(tx, access.assignment.id)
  if (!assignment) throw new Refusal('assignment_not_found')
  return { assignment, subject: `${course.title}: ${assignment.title}` }
}
