import type { FeedContext } from '../context.ts'
import { forgetAuthor, REPAIR_EVERY_MS, repairDelivery, retireInbox, retract } from './clean-up.ts'
import { fanOut } from './fan-out.ts'
import { backfill, rebuildInbox } from './inboxes.ts'
import { backfillJob, fanOutJob, forgetAuthorJob, rebuildJob, repairJob, retireJob, retractJob } from './jobs.ts'

export function handleDeliveryJobs(feed: FeedContext): void {
  const { jobs } = feed
  jobs.handle(fanOutJob, { run: (turn) => fanOut(feed, turn) })
  jobs.handle(backfillJob, { run: (pair) => backfill(feed, pair) })
  jobs.handle(rebuildJob, { run: ({ viewerId }) => rebuildInbox(feed, viewerId) })
  jobs.handle(retireJob, { run: ({ viewerId }) => retireInbox(feed, viewerId) })
  jobs.handle(retractJob, { run: (slice) => retract(feed, slice) })
  jobs.handle(forgetAuthorJob, { run: (pair) => forgetAuthor(feed, pair) })
  jobs.schedule(repairJob, REPAIR_EVERY_MS, ({ signal }) => repairDelivery(feed, signal))
}
