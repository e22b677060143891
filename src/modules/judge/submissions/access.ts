import { Refusal } from '../../../contracts/errors.ts'
import { hasRole, hasScope, type Principal, type User } from '../../accounts/index.ts'
import { type ContestAccess, findAccess, isStaff } from '../contests/access.ts'
import { findContestRun } from '../contests/competing/store.ts'
import type { JudgeContext } from '../context.ts'
import { type AssignmentAccess, findAssignmentAccess, holdsRole } from '../courses/access.ts'
import { canManage } from '../problems/access.ts'
import { findProblem } from '../problems/store.ts'
import type { ProblemRow } from '../problems/tables.ts'
import { findInPlay } from './in-play.ts'
import { findJudgedSubmission, findSubmission, type JudgedSubmission } from './store.ts'
import type { SubmissionRow } from './tables.ts'

/** What a viewer is to one submission. */
interface Standing {
  /** Its tests, compiler output, earlier verdicts and live events. */
  mayInspect: boolean
  /** To the contest that it was sent in, if they see that. */
  access: ContestAccess | undefined
  /** To the assignment that it was sent to, likewise. */
  work?: AssignmentAccess | undefined
}

/** Work for a course is for its author and the staff. Someone who is sitting an exam gets only that exam's. */
async function standingInCourse(judge: JudgeContext, viewer: User, authorId: string, id: string): Promise<Standing> {
  const work = await findAssignmentAccess(judge, viewer, id)
  const teaches = work ? holdsRole(work, 'assistant') : hasRole(viewer, 'admin')
  const mayInspect = (authorId === viewer.id || teaches) && (work !== undefined || !viewer.confinement)
  return { mayInspect, access: undefined, work }
}

/** A problem's owner may be a rival, so they get no withheld submission. A contest account gets only its contest's. */
async function standingOf(
  judge: JudgeContext,
  viewer: User,
  submission: SubmissionRow,
  problem: ProblemRow,
): Promise<Standing> {
  const { id, contest_id, author_id, is_withheld } = submission
  if (submission.assignment_id) return standingInCourse(judge, viewer, author_id, submission.assignment_id)
  const access = contest_id ? await findAccess(judge, viewer, contest_id) : undefined
  if (viewer.confinement && !access) return { mayInspect: false, access }
  const mayInspect =
    author_id === viewer.id ||
    (!is_withheld && canManage(viewer, problem)) ||
    (access !== undefined && isStaff(access, 'judge')) ||
    (access?.entrant !== undefined && (await findContestRun(judge.db.primary, id))?.entrant_id === access.entrant.id)
  return { mayInspect, access }
}

/** A solution gives its problem away, so sharing rests while the problem is hidden or in play. */
export async function isOpenToAll(
  judge: JudgeContext,
  row: Pick<SubmissionRow, 'is_shared'>,
  problem: ProblemRow,
): Promise<boolean> {
  return row.is_shared === 1 && problem.visibility === 'public' && (await findInPlay(judge, [problem.id])).size === 0
}

export async function requireSubmission(
  judge: JudgeContext,
  viewer: User,
  id: string,
): Promise<Standing & { row: JudgedSubmission; problem: ProblemRow }> {
  const row = await findJudgedSubmission(judge.db.primary, id)
  const problem = row && (await findProblem(judge.db.primary, 'id', row.problem_id))
  if (!row || !problem) throw new Refusal('submission_not_found')
  const standing = await standingOf(judge, viewer, row, problem)
  const mayRead = standing.mayInspect || (!viewer.confinement && (await isOpenToAll(judge, row, problem)))
  if (!mayRead) throw new Refusal('submission_not_found')
  return { row, problem, ...standing }
}

/** The live stream belongs to no module, so the checks that guard this module's routes are repeated here. */
export async function mayFollowSubmission(judge: JudgeContext, principal: Principal, id: string): Promise<boolean> {
  if (!hasScope(principal, 'judge:read')) return false
  const submission = await findSubmission(judge.db.primary, id)
  if (!submission) return false
  const problem = await findProblem(judge.db.primary, 'id', submission.problem_id)
  return problem !== undefined && (await standingOf(judge, principal.user, submission, problem)).mayInspect
}
