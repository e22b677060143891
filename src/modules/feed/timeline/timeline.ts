import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Page } from '../../../contracts/common.ts'
import type { Post } from '../../../contracts/feed/posts.ts'
import type { FeedQuery } from '../../../contracts/feed/timeline.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { exactCheck, type VisiblePost } from '../posts/exact-check.ts'
import { presentPosts } from '../posts/present.ts'
import type { Span } from '../posts/store.ts'
import { openCursor, signCursor } from './cursor.ts'
import { mergeSources, readSources } from './sources.ts'

/** Together they bound the work of one request, however many candidates turn out to be hidden. */
const REFILL_CANDIDATES = 200
const MAX_REFILLS = 10

interface Batch {
  posts: VisiblePost[]
  /** Where the next batch begins. Undefined at the end of the feed. */
  next: string | undefined
}

/** Sources → merge → exact check. A stage that fails fails the read. */
async function readBatch(feed: FeedContext, viewer: User, span: Span): Promise<Batch> {
  const sources = await readSources(feed.db.primary, viewer.id, span)
  const candidates = mergeSources(sources, span.limit)
  const visible = await exactCheck(feed, viewer, candidates)
  // An inbox may still name public posts of someone whom the viewer no longer follows.
  return { posts: visible.filter((post) => post.relation !== 'stranger'), next: candidates[span.limit - 1]?.id }
}

/** Reads one post more than it returns, to know whether the feed goes on. */
async function fillPage(feed: FeedContext, viewer: User, { before, limit }: Span): Promise<Batch> {
  let { posts, next } = await readBatch(feed, viewer, { before, limit: limit + 1 })
  for (let refills = 0; next && posts.length <= limit && refills < MAX_REFILLS; refills++) {
    await nextTurn()
    const more = await readBatch(feed, viewer, { before: next, limit: REFILL_CANDIDATES })
    posts = [...posts, ...more.posts]
    next = more.next
  }
  return posts.length > limit ? { posts: posts.slice(0, limit), next: posts[limit - 1]?.row.id } : { posts, next }
}

/** The viewer's own posts and those of the authors they follow, newest first in either order. */
export async function readFeed(
  feed: FeedContext,
  viewer: User,
  { order, cursor, limit }: FeedQuery,
): Promise<Page<Post>> {
  const scope = { viewerId: viewer.id, order }
  const before = cursor ? openCursor(feed.cursorKey, scope, cursor) : undefined
  const { posts, next } = await fillPage(feed, viewer, { before, limit })
  return {
    items: await presentPosts(feed, viewer, posts),
    next_cursor: next ? signCursor(feed.cursorKey, scope, next) : null,
  }
}
