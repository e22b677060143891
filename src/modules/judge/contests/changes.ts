import type { Tx } from '../../../platform/db/database.ts'
import { tellOfResults } from '../activity/events.ts'
import type { JudgeContext } from '../context.ts'
import type { JudgeTables } from '../tables.ts'
import { rerankAll, rerankEntrants } from './board/hooks.ts'
import { logChanges } from './clics/change-log.ts'
import type { ContestRunRow } from './competing/tables.ts'
import { isFrozenAt } from './phases.ts'
import type { ContestRow } from './setup/tables.ts'

/*
 * Every write to a contest tells one of these, in its own transaction and with the contest held, so that the
 * scoreboard, the event feed and the live stream cannot disagree with the database.
 */

export type ChangeDeps = Pick<JudgeContext, 'clock' | 'jobs' | 'newId' | 'contestTopics'>

/** Its times, rules, problems, thaw or finalising. `rerank` when that can change any row of the scoreboard. */
export async function contestChanged(
  deps: ChangeDeps,
  tx: Tx<JudgeTables>,
  contestId: string,
  { rerank }: { rerank: boolean },
): Promise<void> {
  if (rerank) await rerankAll(deps, tx, contestId)
  await logChanges(tx, contestId, 'contest', [contestId])
  await tellOfResults(deps, tx, contestId)
  await deps.contestTopics.everyone.publishOnCommit(tx, contestId, { kind: 'contest' })
}

/** Added, changed or deleted. */
export async function entrantsChanged(
  deps: ChangeDeps,
  tx: Tx<JudgeTables>,
  contestId: string,
  entrantIds: string[],
): Promise<void> {
  await rerankEntrants(deps, tx, contestId, entrantIds, { isPublic: true })
  await logChanges(tx, contestId, 'entrant', entrantIds)
  await tellOfResults(deps, tx, contestId)
  await deps.contestTopics.jury.publishOnCommit(tx, contestId, { kind: 'entrants' })
}

/** `sent` also covers a run that is ignored or counts again, which shows in the number of pending tries. */
export async function runChanged(
  deps: ChangeDeps,
  tx: Tx<JudgeTables>,
  contest: ContestRow,
  run: Pick<ContestRunRow, 'id' | 'entrant_id' | 'submitted_at'>,
  what: 'sent' | 'judged',
): Promise<void> {
  const { entrant, jury, staff } = deps.contestTopics
  const isFrozen = isFrozenAt(contest, run.submitted_at)
  await rerankEntrants(deps, tx, contest.id, [run.entrant_id], { isPublic: what === 'sent' || !isFrozen })
  await logChanges(tx, contest.id, what === 'sent' ? 'run' : 'verdict', [run.id])
  await entrant.publishOnCommit(tx, run.entrant_id, { kind: 'runs' })
  await jury.publishOnCommit(tx, contest.id, { kind: 'runs' })
  if (!isFrozen) await staff.publishOnCommit(tx, contest.id, { kind: 'balloons' })
}
