import { defineJob } from '../../../platform/jobs/job.ts'
import type { PostRef } from '../posts/post-ref.ts'
import type { AudienceRow, SenderRow } from './tables.ts'

export interface Turn extends Pick<SenderRow, 'author_id' | 'turn'> {
  /** The turns that the author has had since their queue was last empty. */
  taken: number
}

/** The active followers of the post's author whose ids come next after `after`. */
export interface Retraction {
  post: PostRef
  after: string
}

export interface InboxTask {
  viewerId: string
}

// No read depends on these jobs: they make reads cheaper, or free space.
const queue = 'feed'
export const fanOutJob = defineJob<Turn>('feed.fan-out', { queue })
export const backfillJob = defineJob<AudienceRow>('feed.backfill', { queue })
export const rebuildJob = defineJob<InboxTask>('feed.rebuild-inbox', { queue })
export const retireJob = defineJob<InboxTask>('feed.retire-inbox', { queue, priority: 'low' })
export const retractJob = defineJob<Retraction>('feed.retract', { queue, priority: 'low' })
export const forgetAuthorJob = defineJob<AudienceRow>('feed.forget-author', { queue, priority: 'low' })
export const repairJob = defineJob<null>('feed.repair-delivery', { queue, priority: 'low' })

/** Filling an inbox lets a fresh post go first, and takes turns with a long fan-out. */
export const FILLING = { demotion: 10 }
