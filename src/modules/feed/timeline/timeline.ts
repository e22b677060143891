import { toTime } from '../../../contracts/common.ts'
import { type FeedPage, type FeedQuery, MAX_NEWS, type News, type NewsQuery } from '../../../contracts/feed/timeline.ts'
import { SECOND_MS } from '../../../platform/clock.ts'
import { firstIdAt, timeOfId } from '../../../platform/ids.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { fanOutJob } from '../delivery/jobs.ts'
import { presentPosts } from '../posts/present.ts'
import { checkEntries, type Item, toItem } from './check.ts'
import { openCursor, type Position, signCursor } from './cursor.ts'
import { openFollows, readFollowed } from './followed.ts'
import { readLatest } from './latest.ts'
import { BY_TIME, type CheckedPage, readFirstRanked, readNextRanked } from './ranked.ts'
import type { Entry } from './session-codec.ts'
import { degrade, onSubjectsDown, optional, type Read, required } from './stages.ts'

const QUEUE_LAG_MS = 5 * SECOND_MS
const QUEUE_KNOWN_MS = 2 * SECOND_MS
const NEWS_CANDIDATES = 4 * MAX_NEWS

/** Reads pull what waits in the queue, so they miss nothing, but they cost more. */
async function noteQueueLag(read: Read): Promise<void> {
  const { jobs, clock, reading } = read.feed
  const { queue } = reading
  if (clock.now() >= queue.knownUntil) {
    queue.knownUntil = clock.now() + QUEUE_KNOWN_MS
    const statuses = await optional(read, 'delivery', () => jobs.status())
    queue.isLagging = (statuses?.find((each) => each.queue === fanOutJob.queue)?.oldestWaitingMs ?? 0) > QUEUE_LAG_MS
  }
  if (queue.isLagging) degrade(read, 'delivery', 'lag')
}

async function readPage(read: Read, { order, cursor, limit }: FeedQuery, position: Position): Promise<CheckedPage> {
  if (order === 'ranked')
    return cursor ? readNextRanked(read, position, limit) : readFirstRanked(read, position.scrollId, limit)
  const { posts, next } = await readLatest(read, { before: position.before, limit })
  return { items: posts.map(toItem), next: next === undefined ? undefined : { before: next }, ranker: BY_TIME }
}

/** One page of the home feed. Whatever else fails, every post on it has just passed the exact check. */
export async function readFeed(feed: FeedContext, viewer: User, query: FeedQuery): Promise<FeedPage> {
  const startMs = performance.now()
  const { metrics, impressions } = feed.reading
  const read: Read = { feed, viewer, degraded: new Set() }
  const scope = { viewerId: viewer.id, order: query.order }
  const position = query.cursor ? openCursor(feed.cursorKey, scope, query.cursor) : { scrollId: feed.newId(), shown: 0 }
  const { scrollId, shown } = position
  const [{ items, next, ranker }] = await Promise.all([readPage(read, query, position), noteQueueLag(read)])
  const visible = items.map(({ post }) => post)
  const posts = await required(read, 'present', () =>
    presentPosts(feed, viewer, visible, { onDegraded: onSubjectsDown(read) }),
  )

  if (posts.length === 0) metrics.emptyPages.inc({ ended: String(!next) })
  else
    impressions.add({
      viewer_id: viewer.id,
      shown_at: feed.clock.now(),
      session_id: scrollId,
      position: shown,
      ranker,
      posts: posts.map((post) => post.id).join(' '),
      sources: items.map(({ reason }) => reason.source[0]).join(''),
    })
  const labels = { order: query.order, page: query.cursor ? 'next' : 'first' }
  metrics.pages.observe(labels, (performance.now() - startMs) / SECOND_MS)
  return {
    items: posts.map((post, at) => Object.assign(post, { reason: (items[at] as Item).reason })),
    next_cursor: next ? signCursor(feed.cursorKey, scope, { ...next, scrollId, shown: shown + posts.length }) : null,
    degraded: [...read.degraded].sort(),
    as_of: toTime(timeOfId(scrollId)),
  }
}

/** Checked like a page, since even a count can give a hidden post away. */
export async function countNews(feed: FeedContext, viewer: User, { since }: NewsQuery): Promise<News> {
  const read: Read = { feed, viewer, degraded: new Set() }
  const firstId = firstIdAt(Date.parse(since) + 1)
  const reader = await openFollows(read)
  const { refs } = await readFollowed(read, reader, { before: undefined, limit: NEWS_CANDIDATES })
  const entries = refs
    .filter(({ author_id, id }) => id >= firstId && reader.followed.has(author_id))
    .slice(0, NEWS_CANDIDATES)
    .map((ref): Entry => ({ ...ref, source: 'following', signals: [] }))
  const items = entries.length > 0 ? await checkEntries(read, entries) : []
  return { count: Math.min(items.filter((item) => item !== undefined).length, MAX_NEWS) }
}
