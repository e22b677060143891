import { Refusal } from '../../../contracts/errors.ts'
import { firstIdAt, timeOfId } from '../../../platform/ids.ts'
import type { PostRef } from '../posts/post-ref.ts'
import { findDismissed } from '../ranking/dismissals.ts'
import { checkEntries, type Item, toItem } from './check.ts'
import type { Place, Position } from './cursor.ts'
import { readLatest } from './latest.ts'
import { rankFeed } from './pipeline.ts'
import type { Entries, Entry } from './session-codec.ts'
import { findSession, SESSION_MS, type Session, saveSession } from './sessions.ts'
import { optional, type Read } from './stages.ts'

/** Stands for the ranker's version when a page goes by time. */
export const BY_TIME = 'latest'
const REFILL_ENTRIES = 50

export interface CheckedPage {
  items: Item[]
  /** Undefined at the end of the feed. */
  next: Place | undefined
  ranker: string
}

const listOf = (entries: Entry[]): Entries => ({ length: entries.length, at: (index) => entries[index] as Entry })

/** Checks entries until the page is full, and one further, so that no cursor leads to an empty page needlessly. */
async function fillFrom(read: Read, entries: Entries, start: number, limit: number): Promise<[Item[], number]> {
  const items: Item[] = []
  for (let offset = start, size = limit + 1; offset < entries.length; offset += size, size = REFILL_ENTRIES) {
    const batch = Array.from({ length: Math.min(size, entries.length - offset) }, (_, at) => entries.at(offset + at))
    for (const [at, item] of (await checkEntries(read, batch)).entries()) {
      if (item && items.length === limit) return [items, offset + at]
      if (item) items.push(item)
    }
  }
  return [items, entries.length]
}

/** Followed posts, newest first, without those that were dismissed or that the session holds. */
async function readByTime(read: Read, before: string, limit: number, held?: Entries): Promise<CheckedPage> {
  const { feed, viewer } = read
  const heldIds = new Set(Array.from({ length: held?.length ?? 0 }, (_, at) => held?.at(at).id))
  async function sift(refs: PostRef[]): Promise<PostRef[]> {
    const others = refs.filter((ref) => !heldIds.has(ref.id))
    feed.reading.metrics.duplicates.inc(refs.length - others.length)
    const dismissed = await findDismissed(feed.db.primary, viewer.id, others)
    return others.filter((ref) => !dismissed.has(ref.id))
  }
  const { posts, next } = await readLatest(read, { before, limit }, sift)
  return { items: posts.map(toItem), next: next === undefined ? undefined : { before: next }, ranker: BY_TIME }
}

async function readSession(read: Read, session: Session, place: Place, limit: number): Promise<CheckedPage> {
  const { entries, rest, ranker } = session
  if (place.before !== undefined) return readByTime(read, place.before, limit, entries)
  const [items, offset] = await fillFrom(read, entries, place.offset ?? 0, limit)
  if (offset < entries.length) return { items, next: { offset }, ranker }
  if (rest === undefined) return { items, next: undefined, ranker }
  // With no room left, this only finds out whether anything follows.
  const room = limit - items.length
  const more = await readByTime(read, rest, Math.max(room, 1), entries)
  if (room === 0) return { items, next: more.items.length > 0 ? { before: rest } : more.next, ranker }
  return { items: [...items, ...more.items], next: more.next, ranker: items.length > 0 ? ranker : BY_TIME }
}

function inSlot(page: CheckedPage, slot: number): CheckedPage {
  return { ...page, next: page.next && { ...page.next, slot } }
}

/** Where no session can be kept, the scroll goes by time, which needs none. */
export async function readFirstRanked(read: Read, scrollId: string, limit: number): Promise<CheckedPage> {
  const nowMs = timeOfId(scrollId)
  const session = await rankFeed(read, nowMs)
  const page = await readSession(read, { ...session, entries: listOf(session.entries) }, {}, limit)
  if (!page.next) return page
  const slot = await optional(read, 'sessions', () =>
    saveSession(read.feed.reading.cache, read.viewer.id, scrollId, session),
  )
  return slot === undefined ? readByTime(read, firstIdAt(nowMs + 1), limit) : inSlot(page, slot)
}

export async function readNextRanked(read: Read, position: Position, limit: number): Promise<CheckedPage> {
  const { scrollId, slot, before } = position
  if (slot === undefined) return readByTime(read, before ?? scrollId, limit)
  const { cache, metrics } = read.feed.reading
  const isAlive = read.feed.clock.now() < timeOfId(scrollId) + SESSION_MS
  const session =
    isAlive && (await optional(read, 'sessions', () => findSession(cache, read.viewer.id, scrollId, slot)))
  metrics.countCache('sessions', Number(Boolean(session)), Number(!session))
  if (!session) {
    metrics.expiredCursors.inc()
    throw new Refusal('cursor_expired')
  }
  return inSlot(await readSession(read, session, position, limit), slot)
}
