import type { Tx } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import { type ChangeDeps, runChanged } from '../changes.ts'
import type { ContestRow } from '../setup/tables.ts'
import { holdContest } from '../store.ts'
import { type RunResult, runResultOf } from './shares.ts'
import { findContestRun } from './store.ts'

export type { RunResult }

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

/** Gives a submission's run, if it has one, the result of the judging that counts. The caller holds the submission. */
export async function followJudging(
  deps: ChangeDeps,
  tx: Tx<JudgeTables>,
  id: string,
  judgingId: string,
): Promise<void> {
  const run = await findContestRun(tx, id)
  if (!run) return
  const result = await runResultOf(tx, judgingId)
  if (Object.entries(result).every(([column, value]) => run[column as keyof RunResult] === value)) return
  const contest = await holdContest(tx, run.contest_id)
  if (contest) await setRunResult(deps, tx, contest, id, result)
}
