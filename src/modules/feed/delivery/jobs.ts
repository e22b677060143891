import { defineJob } from '../../../platform/jobs/job.ts'
import type { Pair } from '../graph/store.ts'
import type { FollowRow } from '../graph/tables.ts'
import type { PostRef } from '../posts/post-ref.ts'

/** The followers of the post's author whose ids come next after `after`. */
export interface Slice {
  post: PostRef
  after: string
}

export interface FanOutSlice extends Slice {
  version: number
}

// No read depends on these jobs: they make reads cheaper, or free space.
const queue = 'feed'
export const fanOutJob = defineJob<FanOutSlice>('feed.fan-out', { queue })
export const backfillJob = defineJob<FollowRow>('feed.backfill', { queue })
export const retractJob = defineJob<Slice>('feed.retract', { queue, priority: 'low' })
export const forgetAuthorJob = defineJob<Pair>('feed.forget-author', { queue, priority: 'low' })
export const trimJob = defineJob<{ viewerIds: string[] }>('feed.trim-inboxes', { queue })
