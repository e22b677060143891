import type { JudgeContext } from '../context.ts'
import { selectAssignmentUses, selectContestUses } from '../discussion/store.ts'

/** Those of the problems that a contest or an exam is using now. Their solutions are shared with nobody meanwhile. */
export async function findInPlay({ db, clock }: JudgeContext, problemIds: string[]): Promise<Set<string>> {
  if (problemIds.length === 0) return new Set()
  const asking = { problemIds, viewerId: '', nowMs: clock.now() }
  const uses = await Promise.all([selectContestUses(db.primary, asking), selectAssignmentUses(db.primary, asking)])
  return new Set(uses.flat().flatMap((use) => (use.isRunning ? use.problem_id : [])))
}
