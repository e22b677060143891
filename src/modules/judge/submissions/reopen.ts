import type { Tx } from '../../../platform/db/database.ts'
import type { JudgeContext } from '../context.ts'
import type { JudgeTables } from '../tables.ts'
import { clearVerdict, holdSubmissionOf, reopenFailedJudging } from './store.ts'

/**
 * Takes back the JE of a judging that was given up, so that the submission waits again.
 * A judging that reached a true verdict, or that a newer one has replaced, stays as it is.
 */
export async function reopenJudging(
  { submissionTopic }: Pick<JudgeContext, 'submissionTopic'>,
  tx: Tx<JudgeTables>,
  judgingId: string,
): Promise<void> {
  const submissionId = await reopenFailedJudging(tx, judgingId)
  const before = submissionId && (await holdSubmissionOf(tx, submissionId, judgingId))
  if (!before) return
  await clearVerdict(tx, before.id)
  await submissionTopic.publishOnCommit(tx, before.id, { status: 'queued' })
}
