import type { FeedContext } from '../context.ts'
import { fanOut, retract } from './fan-out.ts'
import { backfill, forgetAuthor, trimInboxes } from './inboxes.ts'
import { backfillJob, fanOutJob, forgetAuthorJob, retractJob, trimJob } from './jobs.ts'

export function handleDeliveryJobs(feed: FeedContext): void {
  feed.jobs.handle(fanOutJob, { run: (slice) => fanOut(feed, slice) })
  feed.jobs.handle(retractJob, { run: (slice) => retract(feed, slice) })
  feed.jobs.handle(backfillJob, { run: (follow) => backfill(feed, follow) })
  feed.jobs.handle(forgetAuthorJob, { run: (pair) => forgetAuthor(feed, pair) })
  feed.jobs.handle(trimJob, { run: ({ viewerIds }, { signal }) => trimInboxes(feed, viewerIds, signal) })
}
