import { Refusal } from '../../../contracts/errors.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { hasRole, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { findInPlay } from '../submissions/in-play.ts'
import type { JudgeTables } from '../tables.ts'
import { findProblem, holdProblem } from './store.ts'
import type { Loan, ProblemRow } from './tables.ts'

export type { Loan }

/** Whose hidden problems a list holds besides the public ones. */
export type HiddenProblems = 'all' | 'none' | { ownerId: string }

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

/** Whoever borrowed a public problem loses it when its owner hides it, perhaps to rework it for an exam. */
export function isRecalled({ is_borrowed }: Loan, problem: Pick<ProblemRow, 'visibility'>): boolean {
  return is_borrowed === 1 && problem.visibility !== 'public'
}

/** Open solutions close while a contest or an exam is using the problem. */
export async function canReadSolutions(
  judge: JudgeContext,
  viewer: User | undefined,
  problem: ProblemRow,
): Promise<boolean> {
  if (canManage(viewer, problem)) return true
  if (!canSee(viewer, problem) || problem.are_solutions_open === 0) return false
  return (await findInPlay(judge, [problem.id])).size === 0
}

export async function findByIdOrSlug(db: Sql<JudgeTables>, idOrSlug: string): Promise<ProblemRow | undefined> {
  return (await findProblem(db, 'id', idOrSlug)) ?? findProblem(db, 'slug', idOrSlug.toLowerCase())
}

/** The way to a problem for every route. One that is hidden from the viewer is refused like one that does not exist. */
export async function requireProblem(
  { db }: JudgeContext,
  viewer: User | undefined,
  idOrSlug: string,
): Promise<ProblemRow> {
  const problem = await findByIdOrSlug(db.primary, idOrSlug)
  if (!problem || !canSee(viewer, problem)) throw new Refusal('problem_not_found')
  return problem
}

/** For all that edits a problem or shows its secrets. */
export async function requireManaged(judge: JudgeContext, user: User, idOrSlug: string): Promise<ProblemRow> {
  const problem = await requireProblem(judge, user, idOrSlug)
  if (!canManage(user, problem)) throw new Refusal('forbidden', 'Only its owner and admins may manage a problem')
  return problem
}

/** The problem as it is now. No other transaction changes it until this one ends. */
export async function requireHeld(tx: Sql<JudgeTables>, id: string): Promise<ProblemRow> {
  const held = await holdProblem(tx, id)
  if (!held) throw new Refusal('problem_not_found')
  return held
}

export function requireTests(problem: Pick<ProblemRow, 'test_count'>): void {
  if (problem.test_count === 0) throw new Refusal('problem_has_no_tests')
}
