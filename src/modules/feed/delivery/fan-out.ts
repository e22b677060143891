import { MINUTE_MS, SECOND_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { firstIdAt } from '../../../platform/ids.ts'
import type { FeedContext } from '../context.ts'
import type { FeedTables } from '../schema.ts'
import { type AudienceSlice, countAudience, readAudience } from './audiences.ts'
import { TOO_MANY_FOLLOWERS } from './controller.ts'
import { insertEntries, listFloors } from './inbox-store.ts'
import { trimInbox } from './inboxes.ts'
import { fanOutJob, type Turn } from './jobs.ts'
import { switchMode, wantedMode } from './modes.ts'
import {
  advanceDeliveries,
  findDeliveries,
  findSender,
  holdSender,
  listWaiting,
  markDeliveries,
  saveSender,
} from './senders.ts'
import type { DeliveryRow, InboxEntryRow, SenderRow } from './tables.ts'

/** What one turn means to do. It is read outside any transaction, and checked again inside. */
interface Slice extends AudienceSlice {
  sender: SenderRow
  /** All at one position. */
  deliveries: DeliveryRow[]
  audienceSize: number
}

/** False for an imported post, and for an old one that was opened to followers. */
export function isFresh(postId: string, atMs: number): boolean {
  return postId >= firstIdAt(atMs - MINUTE_MS)
}

/** Saves a held sender and queues its only valid job, behind those of authors who have had fewer turns. */
export async function queueTurn(
  feed: FeedContext,
  tx: Tx<FeedTables>,
  sender: SenderRow,
  taken: number,
): Promise<void> {
  const turn = sender.turn + 1
  await saveSender(tx, { ...sender, turn, queued_at: feed.clock.now() })
  await feed.jobs.enqueue(tx, fanOutJob, { author_id: sender.author_id, turn, taken }, { demotion: taken })
}

/** The deliveries are read before the followers. So whoever is missed became one later, and copies these posts. */
async function planSlice(feed: FeedContext, seen: SenderRow): Promise<Slice> {
  const { db, sizes, delivery } = feed
  const authorId = seen.author_id
  const waiting = await listWaiting(db.primary, { authorId, limit: sizes.slice })
  const { position = '', audience_size = 0 } = waiting[0] ?? {}
  const audience = await readAudience(db.primary, authorId, position, sizes.slice)
  let [sender, audienceSize] = [seen, audience_size]
  if (position === '') {
    const most = delivery.policy === 'push' ? Number.MAX_SAFE_INTEGER : TOO_MANY_FOLLOWERS
    audienceSize = audience.isLast ? audience.viewerIds.length : await countAudience(db.primary, authorId, most)
    const waitingPosts = waiting.filter((each) => isFresh(each.post_id, each.requested_at)).length
    const mode = await wantedMode(feed, seen, { activeFollowers: audienceSize, waitingPosts })
    if (mode !== seen.mode) sender = await switchMode(feed, seen, mode)
  }
  const room = Math.floor(sizes.slice / Math.max(1, audience.viewerIds.length))
  const deliveries =
    sender.mode === 'pull' ? waiting : waiting.filter((each) => each.position === position).slice(0, room)
  return { ...audience, sender, deliveries, audienceSize }
}

/** The planned deliveries that still stand as expected, under the planned mode. The sender must be held. */
async function unchanged(tx: Tx<FeedTables>, held: SenderRow, slice: Slice): Promise<DeliveryRow[]> {
  if (held.mode_version !== slice.sender.mode_version) return []
  const planned = new Map(slice.deliveries.map((each) => [each.post_id, each]))
  const rows = await findDeliveries(tx, { authorId: held.author_id, postIds: [...planned.keys()] })
  return rows.filter(({ post_id, state, version, position }) => {
    const expected = planned.get(post_id)
    return state === 'waiting' && version === expected?.version && position === expected.position
  })
}

/** An old post is not written to an inbox that has already cut off newer ones. */
async function entriesFor(
  { clock }: FeedContext,
  tx: Tx<FeedTables>,
  deliveries: DeliveryRow[],
  viewerIds: string[],
): Promise<InboxEntryRow[]> {
  const areFresh = deliveries.every((each) => isFresh(each.post_id, clock.now()))
  const rows = areFresh ? [] : await listFloors(tx, { viewerIds })
  const floors = new Map(rows.map((row) => [row.viewer_id, row.floor_id]))
  return viewerIds.flatMap((viewer_id) =>
    deliveries
      .filter(({ post_id }) => post_id > (floors.get(viewer_id) ?? ''))
      .map(({ post_id, author_id }) => ({ viewer_id, post_id, author_id })),
  )
}

function observeReach({ clock, delivery }: FeedContext, deliveries: DeliveryRow[], slice: Slice): void {
  const most = 0.95 * slice.audienceSize
  for (const { post_id, requested_at, reached } of deliveries) {
    if (!isFresh(post_id, requested_at)) continue
    const seconds = (clock.now() - requested_at) / SECOND_MS
    if (reached === 0) delivery.metrics.reach.observe({ reach: 'first' }, seconds)
    const hasReachedMost = slice.isLast || reached + slice.viewerIds.length >= most
    if (reached < most && hasReachedMost) delivery.metrics.reach.observe({ reach: '95%' }, seconds)
  }
}

/** Writes the entries together with the position. Returns the deliveries that it advanced, as they now stand. */
async function push(feed: FeedContext, tx: Tx<FeedTables>, held: SenderRow, slice: Slice): Promise<DeliveryRow[]> {
  const { viewerIds, audienceSize } = slice
  const deliveries = await unchanged(tx, held, slice)
  const position = viewerIds.at(-1) ?? ''
  const postIds = deliveries.map((each) => each.post_id)
  await advanceDeliveries(tx, { authorId: held.author_id, postIds, position, passed: viewerIds.length, audienceSize })
  const written = await insertEntries(tx, await entriesFor(feed, tx, deliveries, viewerIds))
  tx.afterCommit(() => {
    feed.delivery.metrics.inboxWrites.inc({ cause: 'fan-out' }, written)
    observeReach(feed, deliveries, slice)
  })
  return deliveries.map((each) => ({ ...each, position }))
}

/** Marks the slice's deliveries as ended, and queues another turn if any are left. */
async function finish(feed: FeedContext, tx: Tx<FeedTables>, held: SenderRow, slice: Slice, turn: Turn): Promise<void> {
  const authorId = held.author_id
  const postIds = (await unchanged(tx, held, slice)).map((each) => each.post_id)
  const state = slice.sender.mode === 'pull' ? 'pulled' : 'pushed'
  await markDeliveries(tx, { authorId, postIds, state })
  tx.afterCommit(() => feed.delivery.metrics.deliveries.inc({ mode: slice.sender.mode }, postIds.length))
  if ((await listWaiting(tx, { authorId, limit: 1 })).length > 0) await queueTurn(feed, tx, held, turn.taken + 1)
  else await saveSender(tx, { ...held, turn: held.turn + 1, queued_at: null })
}

/** A push trims a share of its inboxes, chosen by the post's random id, which spares each a counter to write. */
async function trimSome(feed: FeedContext, { viewerIds, deliveries }: Slice): Promise<void> {
  const { trimEvery } = feed.sizes
  const draw = Number.parseInt(deliveries[0]?.post_id.slice(-4) ?? '0', 36)
  const chosen = viewerIds.filter((_, index) => (draw + index) % trimEvery < deliveries.length)
  await Promise.all(chosen.map((viewerId) => trimInbox(feed, viewerId)))
}

/**
 * One turn of one author: at most a slice of inbox writes, for one post or for several. That is their quota, since they
 * have one job at a time. A turn that is repeated, or whose post or mode has changed, writes nothing.
 */
export async function fanOut(feed: FeedContext, turn: Turn): Promise<void> {
  const seen = await findSender(feed.db.primary, turn.author_id)
  if (seen?.turn !== turn.turn) return
  const inTurn = <Result>(work: (tx: Tx<FeedTables>, held: SenderRow) => Promise<Result>) =>
    feed.db.transaction(async (tx) => {
      const held = await holdSender(tx, turn.author_id)
      return held.turn === turn.turn ? work(tx, held) : undefined
    })

  const slice = await planSlice(feed, seen)
  if (slice.sender.mode === 'pull' || slice.viewerIds.length === 0 || slice.deliveries.length === 0) {
    return inTurn((tx, held) => finish(feed, tx, held, slice, turn))
  }
  const advanced = await inTurn(async (tx, held) => {
    const deliveries = await push(feed, tx, held, slice)
    if (!slice.isLast) await queueTurn(feed, tx, held, turn.taken + 1)
    return deliveries
  })
  const done = { ...slice, deliveries: advanced ?? [] }
  // Apart from the last push: shards do not show one commit at the same instant, and readers stop pulling at this mark.
  if (slice.isLast) await inTurn((tx, held) => finish(feed, tx, held, done, turn))
  await trimSome(feed, done)
}
