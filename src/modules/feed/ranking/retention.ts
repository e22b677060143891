import { sql } from 'kysely'
import { DAY_MS, HOUR_MS } from '../../../platform/clock.ts'
import { deleteInSlices } from '../../../platform/db/prune.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { FeedContext } from '../context.ts'

const pruneJob = defineJob<null>('feed.prune-ranking', { priority: 'low' })

/** Each table, its indexed time, and for how many days a row is kept. */
const RETENTION = [
  ['impressions', 'shown_at', 14],
  ['trends', 'heat', 30],
  ['affinities', 'engaged_at', 180],
  ['dismissals', 'created_at', 365],
] as const

export function scheduleRankingRetention({ db, clock, jobs }: FeedContext): void {
  jobs.schedule(pruneJob, HOUR_MS, async ({ signal }) => {
    for (const [table, column, days] of RETENTION) {
      const time = sql.ref<number>(column)
      const cutoff = clock.now() - days * DAY_MS
      await deleteInSlices(db, signal, async (tx, limit) => {
        const last = await tx
          .selectFrom(table)
          .select(time.as('time'))
          .where(time, '<', cutoff)
          .orderBy(time)
          .limit(1)
          .offset(limit - 1)
          .executeTakeFirst()
        const result = await tx
          .deleteFrom(table)
          .where(time, '<=', last?.time ?? cutoff - 1)
          .executeTakeFirst()
        return Number(result.numDeletedRows)
      })
    }
  })
}
