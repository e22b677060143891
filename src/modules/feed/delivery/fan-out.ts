import type { Tx } from '../../../platform/db/database.ts'
import type { FeedContext } from '../context.ts'
import { listFollowerIds } from '../graph/store.ts'
import type { PostRef } from '../posts/post-ref.ts'
import type { FeedTables } from '../schema.ts'
import { type FanOutSlice, fanOutJob, retractJob, type Slice, trimJob } from './jobs.ts'
import { deleteEntriesOfPost, holdInboxes, insertEntries, updateDelivery } from './store.ts'

/** `next` is where the following slice begins, if there is one. */
async function followersIn(
  { db, sizes }: FeedContext,
  { post, after }: Slice,
): Promise<{ viewerIds: string[]; next: string | undefined }> {
  const ids = await listFollowerIds(db.primary, post.author_id, after, sizes.slice + 1)
  const viewerIds = ids.slice(0, sizes.slice)
  return { viewerIds, next: ids.length > sizes.slice ? viewerIds.at(-1) : undefined }
}

async function push(
  { jobs, sizes }: FeedContext,
  tx: Tx<FeedTables>,
  post: PostRef,
  viewerIds: string[],
): Promise<void> {
  const inboxes = await holdInboxes(tx, viewerIds, 1)
  await insertEntries(
    tx,
    viewerIds.map((viewer_id) => ({ viewer_id, post_id: post.id, author_id: post.author_id })),
  )
  const overfull = inboxes.filter(({ size_bound }) => {
    const excess = size_bound - sizes.inbox
    return excess > 0 && excess % sizes.trimEvery === 0
  })
  if (overfull.length > 0) await jobs.enqueue(tx, trimJob, { viewerIds: overfull.map((inbox) => inbox.viewer_id) })
}

/**
 * Pushes one slice. Its entries, its position and the job for the next slice commit together, so a large author takes
 * turns with the others. A slice that is repeated, or whose post has changed, does nothing. Someone who follows behind
 * the position gets the post from their backfill.
 */
export async function fanOut(feed: FeedContext, slice: FanOutSlice): Promise<void> {
  const { viewerIds, next } = await followersIn(feed, slice)
  if (viewerIds.length > 0) {
    await feed.db.transaction(async (tx) => {
      if (!(await updateDelivery(tx, slice, { delivery_position: next ?? slice.after }))) return
      await push(feed, tx, slice.post, viewerIds)
      if (next) await feed.jobs.enqueue(tx, fanOutJob, { ...slice, after: next })
    })
  }
  // Apart from the last push: shards do not show one commit at the same instant, and readers stop pulling at this mark.
  if (!next) await feed.db.transaction((tx) => updateDelivery(tx, slice, { delivered_at: feed.clock.now() }))
}

/** Takes a deleted post out of one slice of inboxes. */
export async function retract(feed: FeedContext, slice: Slice): Promise<void> {
  const { viewerIds, next } = await followersIn(feed, slice)
  await feed.db.transaction(async (tx) => {
    await deleteEntriesOfPost(tx, viewerIds, slice.post.id)
    if (next) await feed.jobs.enqueue(tx, retractJob, { ...slice, after: next })
  })
}
