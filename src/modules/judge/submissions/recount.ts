import type { Tx } from '../../../platform/db/database.ts'
import type { Jobs } from '../../../platform/jobs/job.ts'
import { addToCounts } from '../problems/store.ts'
import { rankSolver } from '../ranking/jobs.ts'
import type { JudgeTables } from '../tables.ts'
import { countsOf } from './counts.ts'
import type { SubmissionRow } from './tables.ts'

/** Moves the counters and the ranking for submissions whose `is_withheld` this transaction has turned. */
export async function recount(jobs: Jobs, tx: Tx<JudgeTables>, turned: SubmissionRow[]): Promise<void> {
  for (const { problem_id, verdict, is_withheld } of turned.toSorted((a, b) =>
    a.problem_id < b.problem_id ? -1 : 1,
  )) {
    const [submissions, accepted] = countsOf(verdict)
    const sign = is_withheld ? -1 : 1
    await addToCounts(tx, problem_id, sign * submissions, sign * accepted)
  }
  const solvers = new Set(turned.filter(({ verdict }) => verdict === 'AC').map(({ author_id }) => author_id))
  for (const userId of solvers) await jobs.enqueue(tx, rankSolver, { userId }, { priority: 'low' })
}
