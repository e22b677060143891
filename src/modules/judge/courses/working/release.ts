import type { Tx } from '../../../../platform/db/database.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { assignmentChanged } from '../assignments/changes.ts'
import type { AssignmentRow } from '../assignments/tables.ts'

/** Lets the students know their verdicts and marks. Safe to repeat. The caller holds the course. */
export async function releaseResults(
  judge: JudgeContext,
  tx: Tx<JudgeTables>,
  { id }: Pick<AssignmentRow, 'id'>,
): Promise<void> {
  const release = tx.updateTable('assignments').set({ results_released_at: judge.clock.now() }).where('id', '=', id)
  const released = await release.where('results_released_at', 'is', null).returningAll().executeTakeFirst()
  if (released) await assignmentChanged(judge, tx, released)
}
