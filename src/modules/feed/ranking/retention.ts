import { sql } from 'kysely'
import { DAY_MS, HOUR_MS } from '../../../platform/clock.ts'
import { keepMonths } from '../../../platform/db/partitions.ts'
import { deleteInSlices } from '../../../platform/db/prune.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { FeedContext } from '../context.ts'
import { IMPRESSIONS, IMPRESSIONS_KEPT_MS } from './tables.ts'

const pruneJob = defineJob<null>('feed.prune-ranking', { priority: 'low' })

/** Each table, its indexed time, and for how many days a row is kept. */
const RETENTION = [
  ['trends', 'heat', 30],
  ['affinities', 'engaged_at', 180],
  ['dismissals', 'created_at', 365],
] as const

export function scheduleRankingRetention({ db, clock, jobs }: FeedContext): void {
  jobs.schedule(pruneJob, HOUR_MS, async ({ signal }) => {
    const nowMs = clock.now()
    const shownBefore = await keepMonths(db, IMPRESSIONS, { nowMs, keptFromMs: nowMs - IMPRESSIONS_KEPT_MS })
    const cutoffs = [
      ['impressions', 'shown_at', shownBefore] as const,
      ...RETENTION.map(([table, column, days]) => [table, column, nowMs - days * DAY_MS] as const),
    ]
    for (const [table, column, cutoff] of cutoffs) {
      const time = sql.ref<number>(column)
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
