import { setImmediate as nextTurn } from 'node:timers/promises'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { exactCheck, type VisiblePost } from '../posts/exact-check.ts'
import type { Span } from '../posts/store.ts'
import { mergeRefs, openReader, type Reader, readInbox, readOwn, readPastInbox, readPulled } from './sources.ts'

/** Together they bound the work of one request, however many candidates turn out to be hidden. */
const REFILL_CANDIDATES = 200
const MAX_REFILLS = 10

export interface LatestPage {
  posts: VisiblePost[]
  /** The `before` of the next page. Undefined at the end of the feed. */
  next: string | undefined
}

/** Sources → merge → exact check. A stage that fails fails the read, since a gap could never be filled. */
async function readBatch(feed: FeedContext, viewer: User, reader: Reader, span: Span): Promise<LatestPage> {
  const [own, pulled] = await Promise.all([readOwn(feed, reader, span), readPulled(feed, reader, span)])
  const inbox = await readInbox(feed, reader, span)
  const past = inbox.isEnough ? [] : await readPastInbox(feed, reader, span)
  const candidates = mergeRefs([own, pulled, inbox.refs, past], span.limit)
  const visible = await exactCheck(feed, viewer, candidates)
  // An inbox may still name public posts of someone whom the viewer no longer follows.
  const posts = visible.filter(({ relation, isMuted }) => relation !== 'stranger' && !isMuted)
  return { posts, next: candidates[span.limit - 1]?.id }
}

/**
 * One page of the viewer's own posts and those of the authors they follow, newest first. Ids are unique and a page ends
 * at one, so a scroll stays under its first post, and what is posted meanwhile shifts nothing.
 */
export async function readLatest(feed: FeedContext, viewer: User, { before, limit }: Span): Promise<LatestPage> {
  const reader = await openReader(feed, viewer.id)
  // One more than it returns, to know whether the feed goes on.
  let { posts, next } = await readBatch(feed, viewer, reader, { before, limit: limit + 1 })
  for (let refills = 0; next && posts.length <= limit && refills < MAX_REFILLS; refills++) {
    await nextTurn()
    const more = await readBatch(feed, viewer, reader, { before: next, limit: REFILL_CANDIDATES })
    posts = [...posts, ...more.posts]
    next = more.next
  }
  return posts.length > limit ? { posts: posts.slice(0, limit), next: posts[limit - 1]?.row.id } : { posts, next }
}
