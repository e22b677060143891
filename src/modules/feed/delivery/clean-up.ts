import { DAY_MS, MINUTE_MS } from '../../../platform/clock.ts'
import type { FeedContext } from '../context.ts'
import { leaveAudiences, readAudience } from './audiences.ts'
import { queueTurn } from './fan-out.ts'
import {
  deleteBackfills,
  deleteEntriesByAuthor,
  deleteEntriesOfPost,
  deleteEntriesUpTo,
  IDLE_INBOX,
  listInboxesCheckedBefore,
  readFollows,
  updateInbox,
} from './inbox-store.ts'
import { changeInbox, rebuildInbox, walkFollows } from './inboxes.ts'
import { type Retraction, repairJob, retireJob, retractJob } from './jobs.ts'
import { NEWEST } from './pull.ts'
import { findDeliveries, holdSender, listSendersQueuedBefore } from './senders.ts'
import type { AudienceRow } from './tables.ts'

export const REPAIR_EVERY_MS = 10 * MINUTE_MS
const ACTIVE_MS = 14 * DAY_MS
const CHECK_EVERY_MS = DAY_MS
const REPAIRS_AT_ONCE = 20

/** Takes a post out of one slice of inboxes, unless it has been opened to followers again. */
export async function retract({ db, jobs, sizes }: FeedContext, { post, after }: Retraction): Promise<void> {
  const { viewerIds, isLast } = await readAudience(db.primary, post.author_id, after, sizes.slice)
  if (viewerIds.length === 0) return
  await db.transaction(async (tx) => {
    await holdSender(tx, post.author_id)
    if ((await findDeliveries(tx, { authorId: post.author_id, postIds: [post.id] })).length > 0) return
    await deleteEntriesOfPost(tx, { viewerIds, postId: post.id })
    if (!isLast) await jobs.enqueue(tx, retractJob, { post, after: viewerIds.at(-1) ?? after })
  })
}

/** Takes an author's posts out of a former follower's inbox, unless they have followed again. */
export function forgetAuthor(feed: FeedContext, pair: AudienceRow): Promise<void> {
  return changeInbox(feed, pair.viewer_id, async (tx) => {
    const { followedIds } = await readFollows(tx, pair.viewer_id)
    if (!followedIds.includes(pair.author_id)) await deleteEntriesByAuthor(tx, pair)
  })
}

/** Turns an idle reader's pushes off and empties their inbox. It stops if they return. */
export async function retireInbox(feed: FeedContext, viewerId: string): Promise<void> {
  await walkFollows(feed, viewerId, async (tx, inbox, authorIds) => {
    if (inbox.state !== 'idle') return false
    await leaveAudiences(tx, { viewerId, authorIds })
    await deleteEntriesUpTo(tx, { viewerId, postId: NEWEST })
    return true
  })
}

async function checkInbox(feed: FeedContext, viewerId: string): Promise<void> {
  const isActive = await changeInbox(feed, viewerId, async (tx, { state, epoch, read_at }) => {
    if (state === 'idle') return false
    if (feed.clock.now() - read_at < ACTIVE_MS) return true
    await updateInbox(tx, viewerId, { ...IDLE_INBOX, epoch: epoch + 1 })
    await deleteBackfills(tx, viewerId)
    await feed.jobs.enqueue(tx, retireJob, { viewerId })
    return false
  })
  if (isActive) await rebuildInbox(feed, viewerId)
}

/** The new turn voids the old one, so a job that was only slow causes no second write. */
function resumeFanOut(feed: FeedContext, authorId: string): Promise<void> {
  return feed.db.transaction(async (tx) => {
    const sender = await holdSender(tx, authorId)
    if (sender.queued_at !== null) await queueTurn(feed, tx, sender, 1)
  })
}

/**
 * Resumes fan-outs whose job was lost or given up, and once a day compares each active inbox with what it should hold.
 * It does a few at a time, and queues itself again while there are more.
 */
export async function repairDelivery(feed: FeedContext, signal: AbortSignal): Promise<void> {
  const { db, clock, jobs } = feed
  const authorIds = await listSendersQueuedBefore(db.primary, clock.now() - REPAIR_EVERY_MS, REPAIRS_AT_ONCE)
  for (const authorId of authorIds) await resumeFanOut(feed, authorId)
  const viewerIds = await listInboxesCheckedBefore(db.primary, clock.now() - CHECK_EVERY_MS, REPAIRS_AT_ONCE)
  for (const viewerId of viewerIds) {
    signal.throwIfAborted()
    await checkInbox(feed, viewerId)
  }
  if (Math.max(authorIds.length, viewerIds.length) === REPAIRS_AT_ONCE) {
    await db.transaction((tx) => jobs.enqueue(tx, repairJob, null))
  }
}
