import { DAY_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { FeedContext } from '../context.ts'
import type { FeedTables } from '../schema.ts'
import { joinAudiences, listFollowedAfter } from './audiences.ts'
import {
  deleteBackfills,
  deleteEntriesByOthers,
  deleteEntriesUpTo,
  findEntryAt,
  findInbox,
  holdInbox,
  insertEntries,
  listEntries,
  readFollows,
  updateInbox,
} from './inbox-store.ts'
import { FILLING, rebuildJob } from './jobs.ts'
import { mergeRefs, NEWEST, pullPosts } from './pull.ts'
import type { AudienceRow, InboxRow } from './tables.ts'

export function changeInbox<Result>(
  { db }: FeedContext,
  viewerId: string,
  change: (tx: Tx<FeedTables>, inbox: InboxRow) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async (tx) => change(tx, await holdInbox(tx, viewerId)))
}

/**
 * Keeps a reader active, and starts the rebuild of one who was not. It writes at most once a day, and returns the inbox
 * as it was before.
 */
export async function noteReader(feed: FeedContext, viewerId: string): Promise<InboxRow> {
  const seen = await findInbox(feed.db.primary, viewerId)
  const nowMs = feed.clock.now()
  if (feed.delivery.policy === 'pull' || (seen.state !== 'idle' && nowMs - seen.read_at < DAY_MS)) return seen
  await changeInbox(feed, viewerId, async (tx, { state }) => {
    if (state !== 'idle') return updateInbox(tx, viewerId, { read_at: nowMs })
    await updateInbox(tx, viewerId, { state: 'building', read_at: nowMs, checked_at: nowMs })
    await feed.jobs.enqueue(tx, rebuildJob, { viewerId }, FILLING)
    // A full disk must not stop anyone from reading: they go on pulling.
  }).catch((error) => feed.delivery.log.warn({ err: error }, 'A reader could not be marked as active'))
  return seen
}

async function raiseFloor(tx: Tx<FeedTables>, inbox: InboxRow, cutId = ''): Promise<void> {
  const { viewer_id: viewerId, floor_id } = inbox
  if (cutId > floor_id) await updateInbox(tx, viewerId, { floor_id: cutId })
  await deleteEntriesUpTo(tx, { viewerId, postId: cutId > floor_id ? cutId : floor_id })
}

export async function trimInbox(feed: FeedContext, viewerId: string): Promise<void> {
  if (!(await findEntryAt(feed.db.primary, viewerId, feed.sizes.inbox))) return
  await changeInbox(feed, viewerId, async (tx, inbox) => {
    if (inbox.state !== 'idle') await raiseFloor(tx, inbox, await findEntryAt(tx, viewerId, feed.sizes.inbox))
  })
}

/** Merges these authors' newest posts into a held inbox, and writes only what is missing and will stay. */
async function fill(
  { sizes, delivery }: FeedContext,
  tx: Tx<FeedTables>,
  inbox: InboxRow,
  authorIds: string[],
  cause: 'backfill' | 'rebuild',
): Promise<void> {
  const { viewer_id, floor_id } = inbox
  const limit = sizes.inbox + 1
  const present = await listEntries(tx, viewer_id, NEWEST, limit)
  const theirs = await pullPosts(tx, authorIds, { of: 'pushable', after: floor_id, before: NEWEST, limit })
  const merged = mergeRefs([present, theirs], limit)
  const presentIds = new Set(present.map((ref) => ref.id))
  const missing = merged.slice(0, sizes.inbox).filter((ref) => !presentIds.has(ref.id))
  const written = await insertEntries(
    tx,
    missing.map(({ id, author_id }) => ({ viewer_id, post_id: id, author_id })),
  )
  await raiseFloor(tx, inbox, merged[sizes.inbox]?.id)
  tx.afterCommit(() => delivery.metrics.inboxWrites.inc({ cause }, written))
}

/** Copies an author's earlier posts to a new follower, who pulls them until this commits. */
export function backfill(feed: FeedContext, { viewer_id, author_id }: AudienceRow): Promise<void> {
  return changeInbox(feed, viewer_id, async (tx, inbox) => {
    if (await deleteBackfills(tx, viewer_id, author_id)) await fill(feed, tx, inbox, [author_id], 'backfill')
  })
}

/** Hands the reader's follows to `work`, a slice to a transaction. False if `work` stopped it by saying so. */
export async function walkFollows(
  feed: FeedContext,
  viewerId: string,
  work: (tx: Tx<FeedTables>, inbox: InboxRow, authorIds: string[]) => Promise<boolean>,
): Promise<boolean> {
  for (let after: string | undefined = ''; after !== undefined; ) {
    const from: string = after
    const authorIds = await changeInbox(feed, viewerId, async (tx, inbox) => {
      const slice = await listFollowedAfter(tx, viewerId, from, feed.sizes.slice)
      return (await work(tx, inbox, slice)) ? slice : undefined
    })
    if (!authorIds) return false
    after = authorIds[feed.sizes.slice - 1]
  }
  return true
}

/**
 * Makes an active reader's inbox complete, whatever it holds. Pushes are turned on first, the earlier posts are merged
 * in after that has committed, and only then is it ready: so a post is pushed, or copied, or both.
 */
export async function rebuildInbox(feed: FeedContext, viewerId: string): Promise<void> {
  let epoch: number | undefined
  const hasJoined = await walkFollows(feed, viewerId, async (tx, inbox, authorIds) => {
    epoch ??= inbox.epoch
    if (inbox.state === 'idle') return false
    await joinAudiences(tx, viewerId, authorIds)
    return true
  })
  if (!hasJoined) return
  await changeInbox(feed, viewerId, async (tx, inbox) => {
    if (inbox.epoch !== epoch) return
    const { followedIds } = await readFollows(tx, viewerId)
    await deleteEntriesByOthers(tx, { viewerId, authorIds: followedIds })
    await fill(feed, tx, inbox, followedIds, 'rebuild')
    await deleteBackfills(tx, viewerId)
    await updateInbox(tx, viewerId, { state: 'ready', checked_at: feed.clock.now() })
  })
}
