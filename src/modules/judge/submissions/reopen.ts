import type { Tx } from '../../../platform/db/database.ts'
import { noteOutcome } from '../rejudging/outcomes.ts'
import type { JudgeTables } from '../tables.ts'
import { type ResultDeps, settleVerdict } from './results.ts'
import { reopenFailedJudging } from './store.ts'

/**
 * Takes back the JE of a judging that was given up, so that it waits again.
 * A judging that reached a true verdict, or that a newer one has replaced, stays as it is.
 */
export async function reopenJudging(deps: ResultDeps, tx: Tx<JudgeTables>, judgingId: string): Promise<void> {
  const submissionId = await reopenFailedJudging(tx, judgingId)
  if (!submissionId) return
  await noteOutcome(tx, judgingId, null)
  await settleVerdict(deps, tx, submissionId)
}
