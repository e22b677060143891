import { Refusal } from '../../../contracts/errors.ts'
import { hasScope, type Principal, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { canManage } from '../problems/access.ts'
import { findProblem } from '../problems/store.ts'
import type { ProblemRow } from '../problems/tables.ts'
import { findJudgedSubmission, findSubmission, type JudgedSubmission } from './store.ts'
import type { SubmissionRow } from './tables.ts'

/** Its tests, compiler output, earlier verdicts and live events. */
export function canInspectSubmission(viewer: User, submission: SubmissionRow, problem: ProblemRow): boolean {
  return submission.author_id === viewer.id || canManage(viewer, problem)
}

/** A solution gives its problem away, so sharing rests while the problem is hidden. */
export async function requireSubmission(
  { db }: JudgeContext,
  viewer: User,
  id: string,
): Promise<{ row: JudgedSubmission; problem: ProblemRow }> {
  const row = await findJudgedSubmission(db.primary, id)
  const problem = row && (await findProblem(db.primary, 'id', row.problem_id))
  const isOpen = row?.is_shared === 1 && problem?.visibility === 'public'
  if (row && problem && (isOpen || canInspectSubmission(viewer, row, problem))) return { row, problem }
  throw new Refusal('submission_not_found')
}

/** The live stream belongs to no module, so the checks that guard this module's routes are repeated here. */
export async function mayFollowSubmission({ db }: JudgeContext, principal: Principal, id: string): Promise<boolean> {
  if (principal.user.confinement !== null || !hasScope(principal, 'judge:read')) return false
  const submission = await findSubmission(db.primary, id)
  if (!submission) return false
  const problem = await findProblem(db.primary, 'id', submission.problem_id)
  return problem !== undefined && canInspectSubmission(principal.user, submission, problem)
}
