import type { Sql } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { isRecalled } from '../../problems/access.ts'
import type { ProblemRow } from '../../problems/tables.ts'
import type { JudgeTables } from '../../tables.ts'
import { type AssignmentAccess, findAssignmentAccess, holdsRole } from '../access.ts'
import type { AssignmentProblemRow } from '../assignments/tables.ts'
import { maySeeExamProblems } from '../exams/sittings.ts'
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

export async function mayReadInCourses(judge: JudgeContext, viewer: User, problem: ProblemRow): Promise<boolean> {
  const { db, clock } = judge
  for (const id of await selectAssignmentsWith(db.primary, problem.id, viewer.id, clock.now(), MAX_ASSIGNMENTS_ASKED)) {
    const access = await findAssignmentAccess(judge, viewer, id)
    if (access && (await findReadablePlace(db.primary, access, problem))) return true
  }
  return false
}
