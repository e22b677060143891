import { Refusal } from '../../../contracts/errors.ts'
import { hasRole, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { findProblem, type HiddenProblems } from './store.ts'
import type { ProblemRow } from './tables.ts'

/** An owner who is no longer a setter manages nothing. */
export function managedBy(viewer: User | undefined): HiddenProblems {
  if (hasRole(viewer, 'admin')) return 'all'
  return viewer && hasRole(viewer, 'setter') ? { ownerId: viewer.id } : 'none'
}

export function canManage(viewer: User | undefined, problem: ProblemRow): boolean {
  const managed = managedBy(viewer)
  return managed === 'all' || (managed !== 'none' && managed.ownerId === problem.owner_id)
}

export function canSee(viewer: User | undefined, problem: ProblemRow): boolean {
  return problem.visibility === 'public' || canManage(viewer, problem)
}

export function canReadSolutions(viewer: User | undefined, problem: ProblemRow): boolean {
  return canManage(viewer, problem) || (canSee(viewer, problem) && problem.are_solutions_open === 1)
}

/** The way to a problem for every route. One that is hidden from the viewer is refused like one that does not exist. */
export async function requireProblem(
  { db }: JudgeContext,
  viewer: User | undefined,
  idOrSlug: string,
): Promise<ProblemRow> {
  const problem =
    (await findProblem(db.primary, 'id', idOrSlug)) ?? (await findProblem(db.primary, 'slug', idOrSlug.toLowerCase()))
  if (!problem || !canSee(viewer, problem)) throw new Refusal('problem_not_found')
  return problem
}
