import type { Sql } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { isRecalled } from '../../problems/access.ts'
import type { ProblemRow } from '../../problems/tables.ts'
import type { JudgeTables } from '../../tables.ts'
import { type AssignmentAccess, findAssignmentAccess, holdsRole } from '../access.ts'
import type { AssignmentProblemRow } from '../assignments/tables.ts'
import { maySeeExamProblems } from '../exams/sittings.ts'
import { findMember } from '../store.ts'
import { findPlace, selectAssignmentsWith } from './store.ts'

const MAX_ASSIGNMENTS_ASKED = 20

/** Homework stays readable after its deadline. */
export function areProblemsOpen(access: Pick<AssignmentAccess, 'viewer' | 'assignment' | 'role' | 'nowMs'>): boolean {
  const { assignment, nowMs } = access
  if (assignment.is_exam) return maySeeExamProblems(access)
  return holdsRole(access, 'assistant') || nowMs >= assignment.opens_at
}

/** A problem's place in the assignment, if the viewer may read it there. */
export async function findReadablePlace(
  db: Sql<JudgeTables>,
  access: AssignmentAccess,
  problem: ProblemRow,
): Promise<AssignmentProblemRow | undefined> {
  const place = areProblemsOpen(access) ? await findPlace(db, access.assignment.id, problem.id) : undefined
  return place && !isRecalled(place, problem) ? place : undefined
}

/**
 * Whether the viewer gets a problem's secret tests through the assignment: only while its owner is on the staff too.
 * A place that is not borrowed is not enough, since an import or an admin may have put anyone's hidden problem there.
 */
export async function sharesSecrets(
  db: Sql<JudgeTables>,
  access: AssignmentAccess,
  place: AssignmentProblemRow,
  { owner_id }: ProblemRow,
): Promise<boolean> {
  if (!holdsRole(access, 'assistant') || place.is_borrowed || owner_id === null) return false
  const owner = await findMember(db, access.course.id, owner_id)
  return owner !== undefined && owner.role !== 'student'
}

export async function mayReadInCourses(judge: JudgeContext, viewer: User, problem: ProblemRow): Promise<boolean> {
  const { db, clock } = judge
  for (const id of await selectAssignmentsWith(db.primary, problem.id, viewer.id, clock.now(), MAX_ASSIGNMENTS_ASKED)) {
    const access = await findAssignmentAccess(judge, viewer, id)
    if (access && (await findReadablePlace(db.primary, access, problem))) return true
  }
  return false
}
