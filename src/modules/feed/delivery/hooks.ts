import type { Tx } from '../../../platform/db/database.ts'
import type { FeedContext } from '../context.ts'
import { OPEN_TO } from '../posts/audience.ts'
import type { PostRef } from '../posts/post-ref.ts'
import type { PostRow } from '../posts/tables.ts'
import type { FeedTables } from '../schema.ts'
import { joinAudiences, leaveAudiences } from './audiences.ts'
import { recentPosts } from './controller.ts'
import { isFresh, queueTurn } from './fan-out.ts'
import { deleteBackfills, holdInbox, insertBackfill } from './inbox-store.ts'
import { backfillJob, FILLING, forgetAuthorJob, retractJob } from './jobs.ts'
import { deleteDelivery, holdSender, insertDelivery, saveSender } from './senders.ts'

interface Follow {
  follower_id: string
  author_id: string
}

/**
 * Call it in the transaction that makes or changes a post. From the commit on, followers pull the post until it has been
 * pushed. A change that leaves it open to them writes nothing, since inboxes hold only references.
 */
export async function requestDelivery(
  feed: FeedContext,
  tx: Tx<FeedTables>,
  post: Pick<PostRow, 'author_id' | 'id' | 'version' | 'visibility' | 'created_at'>,
): Promise<void> {
  if (!OPEN_TO.follower.includes(post.visibility)) return retractDelivery(feed, tx, post)
  const { author_id, id, version } = post
  const nowMs = feed.clock.now()
  const sender = await holdSender(tx, author_id)
  if ((await insertDelivery(tx, { author_id, id, version, nowMs })).length === 0) return
  // An import is no burst.
  const weight = isFresh(id, nowMs) ? 1 : 0
  const counted = { ...sender, recent_posts: recentPosts(sender, nowMs) + weight, posted_at: nowMs }
  if (sender.queued_at === null) await queueTurn(feed, tx, counted, 0)
  else await saveSender(tx, counted)
}

/** Ends a post's delivery. Its job only frees space: every read checks the post itself. */
export async function retractDelivery(
  { jobs }: FeedContext,
  tx: Tx<FeedTables>,
  { author_id, id }: PostRef,
): Promise<void> {
  const sender = await holdSender(tx, author_id)
  const delivery = await deleteDelivery(tx, { author_id, id })
  if (!delivery) return
  await saveSender(tx, sender)
  // What a rebuild copied of a post that was never pushed is not worth a walk through every follower. It ages out.
  if (delivery.state === 'pushed' || delivery.position !== '') {
    await jobs.enqueue(tx, retractJob, { post: { author_id, id }, after: '' })
  }
}

/** Call it in the transaction that makes a follow. An idle reader needs nothing: their rebuild will find it. */
export async function onFollowed({ jobs }: FeedContext, tx: Tx<FeedTables>, follow: Follow): Promise<void> {
  const pair = { viewer_id: follow.follower_id, author_id: follow.author_id }
  if ((await holdInbox(tx, pair.viewer_id)).state === 'idle') return
  await joinAudiences(tx, pair.viewer_id, [pair.author_id])
  await insertBackfill(tx, pair)
  await jobs.enqueue(tx, backfillJob, pair, FILLING)
}

/** Call it in the transaction that ends a follow. Its job only frees space: every read checks the follow itself. */
export async function onUnfollowed({ jobs }: FeedContext, tx: Tx<FeedTables>, follow: Follow): Promise<void> {
  const { follower_id: viewerId, author_id } = follow
  const inbox = await holdInbox(tx, viewerId)
  await leaveAudiences(tx, { viewerId, authorIds: [author_id] })
  if (inbox.state === 'idle') return
  await deleteBackfills(tx, viewerId, author_id)
  await jobs.enqueue(tx, forgetAuthorJob, { viewer_id: viewerId, author_id })
}
