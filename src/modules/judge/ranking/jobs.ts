import type { AnyTx } from '../../../platform/db/database.ts'
import { defineJob, type Jobs, type Subscription } from '../../../platform/jobs/job.ts'
import { suspensionChanged } from '../../accounts/index.ts'

export interface SolverSlice {
  problemId: string
  /** The accepted submission after which it begins. */
  afterId: string
}

export const rankSolver = defineJob<{ userId: string }>('judge.rank-solver')
export const rankSolversOfProblem = defineJob<SolverSlice>('judge.rank-solvers-of-problem', { priority: 'low' })

export const subscriptions: Subscription[] = [{ event: suspensionChanged, job: rankSolver, waitsForModule: true }]

/** Belongs in every transaction that hides or publishes a problem. */
export function rerankSolversOf(jobs: Jobs, tx: AnyTx, problemId: string): Promise<void> {
  return jobs.enqueue(tx, rankSolversOfProblem, { problemId, afterId: '' })
}
