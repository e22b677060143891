import type { Tx } from '../../../platform/db/database.ts'
import type { FeedContext } from '../context.ts'
import type { Pair } from '../graph/store.ts'
import type { FollowRow } from '../graph/tables.ts'
import type { PostRef } from '../posts/post-ref.ts'
import { updateLivePost } from '../posts/store.ts'
import type { PostRow } from '../posts/tables.ts'
import type { FeedTables } from '../schema.ts'
import { backfillJob, fanOutJob, forgetAuthorJob, retractJob } from './jobs.ts'

export async function requestDelivery(feed: FeedContext, tx: Tx<FeedTables>, row: PostRow): Promise<void> {
  const post = { author_id: row.author_id, id: row.id }
  const isPrivate = row.visibility === 'private'
  await updateLivePost(tx, post, { delivery_position: '', delivered_at: isPrivate ? row.created_at : null })
  if (!isPrivate) await feed.jobs.enqueue(tx, fanOutJob, { post, version: row.version, after: '' })
}

export async function retractDelivery(feed: FeedContext, tx: Tx<FeedTables>, post: PostRef): Promise<void> {
  await tx
    .updateTable('posts')
    .set({ delivered_at: feed.clock.now() })
    .where((eb) => eb.and(post))
    .execute()
  await feed.jobs.enqueue(tx, retractJob, { post, after: '' })
}

export async function onFollowed(feed: FeedContext, tx: Tx<FeedTables>, follow: FollowRow): Promise<void> {
  await feed.jobs.enqueue(tx, backfillJob, follow)
}

export async function onUnfollowed(feed: FeedContext, tx: Tx<FeedTables>, pair: Pair): Promise<void> {
  await feed.jobs.enqueue(tx, forgetAuthorJob, pair)
}
