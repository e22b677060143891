import type { FeedContext } from '../context.ts'
import { eraseImage, eraseImageJob } from '../media/images.ts'
import { announceComment, announceCommentJob, announcePost, announcePostJob } from './notices.ts'
import { eraseReactions, eraseReactionsJob } from './posts.ts'

export function handlePostJobs(feed: FeedContext): void {
  feed.jobs.handle(announcePostJob, { run: (post) => announcePost(feed, post) })
  feed.jobs.handle(announceCommentJob, { run: (comment) => announceComment(feed, comment) })
  feed.jobs.handle(eraseImageJob, { run: (image) => eraseImage(feed, image) })
  feed.jobs.handle(eraseReactionsJob, { run: (post, { signal }) => eraseReactions(feed, post, signal) })
}
