import { HOUR_MS } from '../../../platform/clock.ts'
import { deleteInSlices } from '../../../platform/db/prune.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { FeedContext } from '../context.ts'
import { deleteExpiredRelations } from './relation-store.ts'

const pruneRelationsJob = defineJob<null>('feed.prune-relations', { priority: 'low' })

export function pruneRelations({ db, clock }: FeedContext, signal: AbortSignal): Promise<void> {
  return deleteInSlices(db, signal, (tx, limit) => deleteExpiredRelations(tx, clock.now(), limit))
}

export function scheduleRelationPruning(feed: FeedContext): void {
  feed.jobs.schedule(pruneRelationsJob, HOUR_MS, ({ signal }) => pruneRelations(feed, signal))
}
