import type { Tx } from '../../../platform/db/database.ts'
import { deleteAllOf } from '../../../platform/db/prune.ts'
import type { FeedContext } from '../context.ts'
import { endFollow, holdPair } from '../graph/pairs.ts'
import { deleteRelation } from '../graph/relation-store.ts'
import { discardImage, eraseImage } from '../media/images.ts'
import { buryPost } from '../posts/posts.ts'
import { removeComment } from '../reactions/comments.ts'
import { addToPostCount, deleteLike } from '../reactions/store.ts'
import type { FeedTables } from '../schema.ts'
import { ownRows } from './store.ts'

const SLICE_ROWS = 20

/** Reads already hide all that a suspended account wrote, so this only frees it and mends others' counts. */
export async function eraseFeedData(feed: FeedContext, userId: string, signal: AbortSignal): Promise<void> {
  const { db } = feed
  const own = ownRows(db.primary, userId, SLICE_ROWS, signal)

  async function each<Row>(
    slices: AsyncIterable<Row[]>,
    work: (tx: Tx<FeedTables>, row: Row) => Promise<unknown>,
  ): Promise<void> {
    for await (const rows of slices) {
      await db.transaction(async (tx) => {
        for (const row of rows) await work(tx, row)
      })
    }
  }

  // First, since without it no job makes a post in their name.
  await deleteAllOf(db, signal, ['activity_sharers', 'author_id', 'author_id'], userId)
  await each(own.posts(), (tx, post) => buryPost(feed, tx, post))
  await each(own.comments(), removeComment)
  await each(own.likes(), async (tx, { author_id, post_id, user_id }) => {
    if (await deleteLike(tx, { author_id, post_id, user_id })) {
      await addToPostCount(tx, { author_id, id: post_id }, 'like_count', -1)
    }
  })
  for (const table of ['following', 'followers'] as const) {
    await each(own.follows(table), async (tx, pair) => {
      await holdPair(tx, pair)
      await endFollow(feed, tx, pair)
    })
  }
  for (const kind of ['blocking', 'requesting', 'muting', 'unfollowed'] as const) {
    await each(own.relations(kind), (tx, { user_id, other_id }) => deleteRelation(tx, { user_id, other_id, kind }))
  }
  for (const [mirror, kind] of [
    ['blocked_by', 'blocking'],
    ['requested_by', 'requesting'],
  ] as const) {
    await each(own.relations(mirror), (tx, row) =>
      deleteRelation(tx, { user_id: row.other_id, other_id: userId, kind }),
    )
  }
  for await (const images of own.images()) {
    for (const { owner_id, id } of images) {
      await db.transaction((tx) => discardImage(feed, tx, { owner_id, id }))
      await eraseImage(feed, { owner_id, id })
    }
  }
  await deleteAllOf(db, signal, ['activity_items', 'author_id', 'item_id'], userId)
  await deleteAllOf(db, signal, ['post_keys', 'author_id', 'idempotency_key'], userId)
  await deleteAllOf(db, signal, ['imported_posts', 'author_id', 'external_id'], userId)
  await deleteAllOf(db, signal, ['trends', 'author_id', 'post_id'], userId)
  await deleteAllOf(db, signal, ['standings', 'author_id', 'author_id'], userId)
  await deleteAllOf(db, signal, ['affinities', 'viewer_id', 'author_id'], userId)
  await deleteAllOf(db, signal, ['dismissals', 'viewer_id', 'post_id'], userId)
  await deleteAllOf(db, signal, ['impressions', 'viewer_id', 'shown_at'], userId)
  await deleteAllOf(db, signal, ['inbox_entries', 'viewer_id', 'post_id'], userId)
  await deleteAllOf(db, signal, ['inboxes', 'viewer_id', 'viewer_id'], userId)
  await deleteAllOf(db, signal, ['image_usage', 'owner_id', 'owner_id'], userId)
  await deleteAllOf(db, signal, ['profiles', 'user_id', 'user_id'], userId)
}
