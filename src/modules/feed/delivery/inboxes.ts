import type { Tx } from '../../../platform/db/database.ts'
import type { FeedContext } from '../context.ts'
import { findFollow, markBackfilled, type Pair } from '../graph/store.ts'
import type { FollowRow } from '../graph/tables.ts'
import { OPEN_TO } from '../posts/audience.ts'
import { listLiveRefs } from '../posts/store.ts'
import type { FeedTables } from '../schema.ts'
import {
  countEntries,
  deleteEntriesByAuthor,
  deleteEntriesUpTo,
  findEntryAt,
  findFloor,
  holdInboxes,
  insertEntries,
  updateInbox,
} from './store.ts'

const TRIMS_AT_ONCE = 10

/** Holding the inbox first keeps a clean-up from deleting what the backfill of a later follow relies on. */
function changeInbox(
  { db }: FeedContext,
  viewerId: string,
  change: (tx: Tx<FeedTables>) => Promise<void>,
): Promise<void> {
  return db.transaction(async (tx) => {
    await holdInboxes(tx, [viewerId], 0)
    await change(tx)
  })
}

/** Cuts a held inbox down to its size. Its floor rises past all that was cut, and to `leftOutId` at least. */
async function trim({ sizes }: FeedContext, tx: Tx<FeedTables>, viewerId: string, leftOutId = ''): Promise<void> {
  const bounds = [await findFloor(tx, viewerId), (await findEntryAt(tx, viewerId, sizes.inbox)) ?? '', leftOutId]
  const floorId = bounds.reduce((a, b) => (a > b ? a : b))
  await deleteEntriesUpTo(tx, viewerId, floorId)
  await updateInbox(tx, { viewer_id: viewerId, floor_id: floorId, size_bound: await countEntries(tx, viewerId) })
}

export async function trimInboxes(feed: FeedContext, viewerIds: string[], signal: AbortSignal): Promise<void> {
  for (let start = 0; start < viewerIds.length; start += TRIMS_AT_ONCE) {
    signal.throwIfAborted()
    const group = viewerIds.slice(start, start + TRIMS_AT_ONCE)
    await Promise.all(group.map((id) => changeInbox(feed, id, (tx) => trim(feed, tx, id))))
  }
}

/** Copies an author's earlier posts to a new follower, who pulls them until this commits. */
export function backfill(feed: FeedContext, follow: FollowRow): Promise<void> {
  const { follower_id: viewer_id, author_id } = follow
  const room = feed.sizes.inbox
  return changeInbox(feed, viewer_id, async (tx) => {
    const current = await findFollow(tx, follow)
    if (current?.id !== follow.id || current.backfilled_at !== null) return
    const refs = await listLiveRefs(tx, [author_id], OPEN_TO.follower, { before: undefined, limit: room + 1 })
    await insertEntries(
      tx,
      refs.slice(0, room).map(({ id }) => ({ viewer_id, post_id: id, author_id })),
    )
    await trim(feed, tx, viewer_id, refs[room]?.id)
    await markBackfilled(tx, follow, feed.clock.now())
  })
}

/** Takes an author's posts out of a former follower's inbox, unless they have followed again. */
export function forgetAuthor(feed: FeedContext, pair: Pair): Promise<void> {
  return changeInbox(feed, pair.follower_id, async (tx) => {
    if (!(await findFollow(tx, pair))) await deleteEntriesByAuthor(tx, pair.follower_id, pair.author_id)
  })
}
