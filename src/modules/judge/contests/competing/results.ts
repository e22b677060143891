import type { Tx } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import { type ChangeDeps, runChanged } from '../changes.ts'
import type { ContestRow } from '../setup/tables.ts'
import type { ContestRunRow } from './tables.ts'

export type RunResult = Pick<ContestRunRow, 'verdict' | 'share' | 'subtask_shares' | 'is_overridden'>

/** The only way a run's verdict changes. The caller holds the contest. */
export async function setRunResult(
  deps: ChangeDeps,
  tx: Tx<JudgeTables>,
  contest: ContestRow,
  runId: string,
  result: RunResult,
): Promise<void> {
  const run = await tx
    .updateTable('contest_runs')
    .set({ ...result, judged_at: result.verdict === null ? null : deps.clock.now() })
    .where('id', '=', runId)
    .returningAll()
    .executeTakeFirst()
  if (run) await runChanged(deps, tx, contest, run, 'judged')
}
