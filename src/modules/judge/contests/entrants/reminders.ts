import { setImmediate } from 'node:timers/promises'
import { toTime } from '../../../../contracts/common.ts'
import { HOUR_MS, MINUTE_MS } from '../../../../platform/clock.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { defineJob } from '../../../../platform/jobs/job.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import type { ContestRow } from '../setup/tables.ts'
import { selectMemberIds } from './store.ts'

const EVERY_MS = 10 * MINUTE_MS
const AHEAD_MS = HOUR_MS
const MEMBERS_AT_ONCE = 50
const MAX_CONTESTS = 1000

const remind = defineJob<null>('judge.remind-of-contests', { priority: 'low' })

function selectStarting(
  db: Sql<JudgeTables>,
  nowMs: number,
): Promise<Pick<ContestRow, 'id' | 'title' | 'starts_at'>[]> {
  return db
    .selectFrom('contests')
    .select(['id', 'title', 'starts_at'])
    .where('is_published', '=', 1)
    .where('starts_at', '>', nowMs)
    .where('starts_at', '<=', nowMs + AHEAD_MS)
    .orderBy('starts_at')
    .limit(MAX_CONTESTS)
    .execute()
}

/** Entrants hear once of each starting time, in the hour before it. */
export function scheduleStartReminders({ db, jobs, clock, notifications }: JudgeContext): void {
  const notify = notifications.define('judge.contest-soon', { category: 'deadlines' })
  jobs.schedule(remind, EVERY_MS, async ({ signal }) => {
    for (const { id, title, starts_at } of await selectStarting(db.primary, clock.now())) {
      const values = { contest: title, time: toTime(starts_at) }
      const notice = { values, path: `/contests/${id}`, occasion: `${id} ${starts_at}` }
      for (let after: string | undefined = ''; after !== undefined; await setImmediate(undefined, { signal })) {
        const ids: string[] = await selectMemberIds(db.primary, id, after, MEMBERS_AT_ONCE)
        if (ids.length > 0) await db.transaction((tx) => notify(tx, ids, notice))
        after = ids[MEMBERS_AT_ONCE - 1]
      }
    }
  })
}
