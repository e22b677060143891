import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { DAY_MS } from '../../../platform/clock.ts'
import type { Change, SortedSets } from '../../../platform/sorted-sets/sorted-sets.ts'
import type { JudgeContext } from '../context.ts'
import { rankSolversOfProblem, type SolverSlice } from './jobs.ts'
import { advanceSolver, countSolved, selectAccepted, selectSolvers } from './store.ts'
import type { SolverRow } from './tables.ts'

/** Its members are user ids. A score is minus the number solved, since the lowest comes first. */
export const RANKING_KEY = 'judge:ranking'
const TTL_MS = 7 * DAY_MS
export const SOLVERS_AT_ONCE = 20

/** Derived from the submissions, never by adding to a score. The versions must have been read before. */
async function deriveRows({ db, directory }: JudgeContext, solvers: SolverRow[]): Promise<Change[]> {
  if (solvers.length === 0) return []
  const ids = solvers.map((solver) => solver.user_id)
  const [solved, users] = await Promise.all([countSolved(db.primary, ids), directory.load(ids)])
  return solvers.map(({ user_id, version }) => {
    const user = users.get(user_id)
    const count = user && !user.isSuspended && !user.isTemporary && solved.get(user_id)
    return { member: user_id, score: count ? -count : null, version }
  })
}

/** Safe to repeat and to race: a writer that comes late has a lower version. */
export async function rankSolvers(judge: JudgeContext, userIds: string[]): Promise<void> {
  const solvers = await judge.db.transaction(async (tx) => {
    const advanced: SolverRow[] = []
    for (const id of [...new Set(userIds)].sort()) advanced.push(await advanceSolver(tx, id, 1))
    return advanced
  })
  await judge.sortedSets.put(RANKING_KEY, await deriveRows(judge, solvers), TTL_MS)
}

export async function rankNextSolvers(judge: JudgeContext, { problemId, afterId }: SolverSlice): Promise<void> {
  const accepted = await selectAccepted(judge.db.primary, problemId, afterId, SOLVERS_AT_ONCE)
  if (accepted.length === 0) return
  await rankSolvers(
    judge,
    accepted.map((submission) => submission.author_id),
  )
  const last = accepted[SOLVERS_AT_ONCE - 1]
  if (!last) return
  await judge.db.transaction((tx) => judge.jobs.enqueue(tx, rankSolversOfProblem, { problemId, afterId: last.id }))
}

export async function rebuildRanking(judge: JudgeContext, sets: SortedSets = judge.sortedSets): Promise<void> {
  async function load(): Promise<Change[]> {
    const rows: Change[] = []
    for (let after: string | undefined = ''; after !== undefined; await yieldToOthers()) {
      judge.stopping.throwIfAborted()
      const solvers = await selectSolvers(judge.db.primary, after, SOLVERS_AT_ONCE)
      rows.push(...(await deriveRows(judge, solvers)))
      after = solvers[SOLVERS_AT_ONCE - 1]?.user_id
    }
    return rows
  }
  await sets.rebuild(RANKING_KEY, load, TTL_MS)
}
