import type { Tx } from '../../../../platform/db/database.ts'
import { runResultOf } from '../../contests/competing/shares.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { workChanged } from '../assignments/changes.ts'
import { findAssignment } from '../store.ts'
import { setTryResult } from './store.ts'

/** Gives a submission's try, if it has one, the result of the judging that counts. The caller holds the submission. */
export async function followTry(
  deps: Pick<JudgeContext, 'courseTopics'>,
  tx: Tx<JudgeTables>,
  assignmentId: string,
  id: string,
  judgingId: string,
): Promise<void> {
  const { verdict, share } = await runResultOf(tx, judgingId)
  const tried = await setTryResult(tx, id, { verdict, share })
  const assignment = await findAssignment(tx, assignmentId)
  if (assignment) await workChanged(deps, tx, assignment, tried?.user_id)
}
