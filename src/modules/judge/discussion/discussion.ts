import type { ProblemName } from '../../../contracts/judge/problems.ts'
import { hasRole, type User } from '../../accounts/index.ts'
import { mayRead } from '../contests/competing/problem-access.ts'
import type { JudgeContext } from '../context.ts'
import { canSee, isRecalled } from '../problems/access.ts'
import { toProblemName } from '../problems/problems.ts'
import { findProblems } from '../problems/store.ts'
import type { ProblemRow } from '../problems/tables.ts'
import { selectAssignmentUses, selectContestUses, selectOpenlySolved, type Use } from './store.ts'

export interface DiscussedProblem extends Omit<ProblemName, 'slug'> {
  /** Null when the viewer reads it only through a contest or a course, where a slug would be a hint. */
  slug: string | null
  isSolved: boolean
}

/** What another module needs in order to let people talk about problems. Both read the primary. */
export interface Discussion {
  /** Those of the problems about which the viewer may read what others wrote. */
  findOpen(viewer: User | undefined, problemIds: string[]): Promise<string[]>
  /** Those whose statement the viewer may read. */
  describe(viewer: User | undefined, problemIds: string[]): Promise<DiscussedProblem[]>
}

/** The jury of one contest, and the problem's owner too, may compete in another. So every running use must agree. */
function isOpen(viewer: User | undefined, problem: ProblemRow, uses: Use[]): boolean {
  if (uses.some((use) => use.isRunning && !use.isJury)) return false
  return canSee(viewer, problem) || uses.some((use) => use.isJury && !isRecalled(use, problem))
}

async function findOpen(
  { db, clock }: JudgeContext,
  viewer: User | undefined,
  problemIds: string[],
): Promise<string[]> {
  if (problemIds.length === 0 || viewer?.confinement) return []
  const problems = await findProblems(db.primary, problemIds)
  if (hasRole(viewer, 'admin')) return problems.map(({ id }) => id)
  const asking = { problemIds, viewerId: viewer?.id ?? '', nowMs: clock.now() }
  const [inContests, inAssignments] = await Promise.all([
    selectContestUses(db.primary, asking),
    selectAssignmentUses(db.primary, asking),
  ])
  const owns = (ownerId: string | null): boolean => ownerId === viewer?.id && hasRole(viewer, 'setter')
  const uses = [...inContests.map((use) => ({ ...use, isJury: use.isJury || owns(use.owner_id) })), ...inAssignments]
  const usesOf = ({ id }: ProblemRow): Use[] => uses.filter((use) => use.problem_id === id)
  return problems.filter((problem) => isOpen(viewer, problem, usesOf(problem))).map(({ id }) => id)
}

async function describe(judge: JudgeContext, viewer: User | undefined, ids: string[]): Promise<DiscussedProblem[]> {
  if (ids.length === 0) return []
  const [problems, solved] = await Promise.all([
    findProblems(judge.db.primary, ids),
    viewer && selectOpenlySolved(judge.db.primary, viewer.id, ids),
  ])
  const described: DiscussedProblem[] = []
  for (const problem of problems) {
    if (!(await mayRead(judge, viewer, problem))) continue
    const slug = canSee(viewer, problem) ? problem.slug : null
    described.push({ ...toProblemName(problem), slug, isSolved: solved?.has(problem.id) ?? false })
  }
  return described
}

export function createDiscussion(judge: JudgeContext): Discussion {
  return {
    findOpen: (viewer, problemIds) => findOpen(judge, viewer, problemIds),
    describe: (viewer, problemIds) => describe(judge, viewer, problemIds),
  }
}
