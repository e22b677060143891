import { Refusal } from '../../../../contracts/errors.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { mayReadInCourses } from '../../courses/working/problem-access.ts'
import { canSee, findByIdOrSlug, isRecalled, type Loan } from '../../problems/access.ts'
import type { ProblemRow } from '../../problems/tables.ts'
import { type ContestAccess, findAccess, isStaff, mayReadProblems } from '../access.ts'
import { phaseOf } from '../phases.ts'
import { selectPlacesOf } from './store.ts'

const MAX_CONTESTS_ASKED = 20

/** A contest account sees no problem but through its contest, not even a public one. */
export function canSeeOnSite(viewer: User | undefined, problem: ProblemRow): boolean {
  return !viewer?.confinement && canSee(viewer, problem)
}

/** One that stays hidden after the end may be waiting in another contest, so outsiders do not get it. */
export function mayReadInContest(access: ContestAccess, placed: Loan, problem: ProblemRow): boolean {
  const { contest, viewer, entrant, nowMs } = access
  if (isRecalled(placed, problem)) return false
  if (isStaff(access, 'judge') || phaseOf(contest, nowMs) !== 'ended') return mayReadProblems(access)
  return canSeeOnSite(viewer, problem) || (entrant !== undefined && mayReadProblems(access))
}

/** Its statement, files and samples, on the site or through any contest or assignment. */
export async function mayRead(judge: JudgeContext, viewer: User | undefined, problem: ProblemRow): Promise<boolean> {
  if (canSeeOnSite(viewer, problem)) return true
  const { db, clock } = judge
  const places = await selectPlacesOf(db.primary, problem.id, viewer?.id ?? '', clock.now(), MAX_CONTESTS_ASKED)
  for (const placed of places) {
    const access = await findAccess(judge, viewer, placed.contest_id)
    if (access && mayReadInContest(access, placed, problem)) return true
  }
  return viewer !== undefined && mayReadInCourses(judge, viewer, problem)
}

/** The way to a problem for what its statement needs. It honours a confinement. */
export async function requireReadableProblem(
  judge: JudgeContext,
  viewer: User | undefined,
  idOrSlug: string,
): Promise<ProblemRow> {
  const problem = await findByIdOrSlug(judge.db.primary, idOrSlug)
  if (!problem || !(await mayRead(judge, viewer, problem))) throw new Refusal('problem_not_found')
  return problem
}
