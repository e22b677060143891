import type { Tx } from '../../../../platform/db/database.ts'
import { defineJob } from '../../../../platform/jobs/job.ts'
import type { JudgeContext } from '../../context.ts'
import { recount } from '../../submissions/recount.ts'
import type { JudgeTables } from '../../tables.ts'
import { isFrozenAt, phaseOf } from '../phases.ts'
import type { ContestRow } from '../setup/tables.ts'
import { findContest } from '../store.ts'
import { releaseSubmissions, selectWithheldIds } from './store.ts'

export const RELEASED_AT_ONCE = 25

export const releaseSlice = defineJob<{ contestId: string }>('judge.release-contest-submissions')

/** A deleted contest has nothing left to keep secret. */
function isDue(contest: ContestRow | undefined, nowMs: number): boolean {
  return !contest || (phaseOf(contest, nowMs) === 'ended' && !isFrozenAt(contest, nowMs))
}

/** Lets a contest's submissions count on the rest of the site, if it has ended and is not frozen. Safe to repeat. */
export async function releaseWhenDue(
  { clock, jobs }: Pick<JudgeContext, 'clock' | 'jobs'>,
  tx: Tx<JudgeTables>,
  contestId: string,
): Promise<void> {
  if (isDue(await findContest(tx, contestId), clock.now())) await jobs.enqueue(tx, releaseSlice, { contestId })
}

/** A submission is counted by the transaction that releases it, so neither a repeat nor a verdict counts it twice. */
export function releaseNextSlice({ db, clock, jobs }: JudgeContext, contestId: string): Promise<void> {
  return db.transaction(async (tx) => {
    const contest = await findContest(tx, contestId)
    if (!isDue(contest, clock.now())) return
    const ids = await selectWithheldIds(tx, contestId, RELEASED_AT_ONCE)
    const released = await releaseSubmissions(tx, ids, contest?.id ?? null)
    await recount(jobs, tx, released)
    if (ids.length === RELEASED_AT_ONCE) await jobs.enqueue(tx, releaseSlice, { contestId })
  })
}
