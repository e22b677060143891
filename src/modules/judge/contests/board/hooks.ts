import type { Tx } from '../../../../platform/db/database.ts'
import { defineJob } from '../../../../platform/jobs/job.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { advanceEpoch } from './place-store.ts'
import { FILED_AT_ONCE, fileEntrants } from './places.ts'

export type BoardDeps = Pick<JudgeContext, 'jobs' | 'contestTopics'>

/** It is not in the judge's queue, so it waits behind no judging. A reader who comes before it does its work. */
export const updateScoreboard = defineJob<{ contestId: string }>('judge.update-scoreboard', { priority: 'high' })

/**
 * `isPublic` is false when only the jury may learn that something has changed. The hint goes out on commit: whoever
 * reads after it brings the sets up to that commit first.
 */
export async function rerankEntrants(
  deps: BoardDeps,
  tx: Tx<JudgeTables>,
  contestId: string,
  entrantIds: string[],
  { isPublic }: { isPublic: boolean },
): Promise<void> {
  if (entrantIds.length > FILED_AT_ONCE) await advanceEpoch(tx, contestId)
  else if (entrantIds.length === 0 || !(await fileEntrants(tx, contestId, entrantIds))) return
  else await deps.jobs.enqueue(tx, updateScoreboard, { contestId })
  await deps.contestTopics[isPublic ? 'everyone' : 'jury'].publishOnCommit(tx, contestId, { kind: 'scoreboard' })
}

/** The sets of the new epoch are filled when they are first read. */
export async function rerankAll(deps: BoardDeps, tx: Tx<JudgeTables>, contestId: string): Promise<void> {
  await advanceEpoch(tx, contestId)
  await deps.contestTopics.everyone.publishOnCommit(tx, contestId, { kind: 'scoreboard' })
}
