import { hasScope, type Principal, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { canManage } from '../problems/access.ts'
import { findProblem } from '../problems/store.ts'
import type { ProblemRow } from '../problems/tables.ts'
import { findSubmission } from './store.ts'
import type { SubmissionRow } from './tables.ts'

export function canReadSubmission(viewer: User, submission: SubmissionRow, problem: ProblemRow): boolean {
  return submission.author_id === viewer.id || canManage(viewer, problem)
}

/** The live stream belongs to no module, so the checks that guard this module's routes are repeated here. */
export async function mayFollowSubmission({ db }: JudgeContext, principal: Principal, id: string): Promise<boolean> {
  if (principal.confinement !== null || !hasScope(principal, 'judge:read')) return false
  const submission = await findSubmission(db.primary, id)
  if (!submission) return false
  const problem = await findProblem(db.primary, 'id', submission.problem_id)
  return problem !== undefined && canReadSubmission(principal.user, submission, problem)
}
