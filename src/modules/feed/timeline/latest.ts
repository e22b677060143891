import { setImmediate as nextTurn } from 'node:timers/promises'
import { exactCheck, type VisiblePost } from '../posts/exact-check.ts'
import type { PostRef } from '../posts/post-ref.ts'
import type { Span } from '../posts/store.ts'
import { openFollows, readFollowed } from './followed.ts'
import { mergeRefs, type Reader } from './sources.ts'
import { onSubjectsDown, type Read, required } from './stages.ts'

/** Together they bound the work of one request, however many candidates turn out to be hidden. */
const REFILL_CANDIDATES = 200
const MAX_REFILLS = 10

export interface LatestPage {
  posts: VisiblePost[]
  /** The `before` of the next page. Undefined at the end of the feed. */
  next: string | undefined
}

/** Leaves out candidates that the caller does not want. */
type Sift = (refs: PostRef[]) => PostRef[] | Promise<PostRef[]>

/** Sources → merge → exact check. */
async function readBatch(read: Read, reader: Reader, span: Span, sift: Sift): Promise<LatestPage> {
  const { feed, viewer } = read
  const candidates = mergeRefs([(await readFollowed(read, reader, span)).refs], span.limit)
  // An inbox may still name public posts of someone whom the viewer no longer follows.
  const wanted = await sift(
    candidates.filter(({ author_id }) => author_id === viewer.id || reader.followed.has(author_id)),
  )
  const visible = await required(read, 'check', () => exactCheck(feed, viewer, wanted, onSubjectsDown(read)))
  const posts = visible.filter(({ isMuted, relation }) => !isMuted && relation !== 'stranger')
  return { posts, next: candidates[span.limit - 1]?.id }
}

/**
 * One page of the viewer's own posts and those of the authors they follow, newest first. Ids are unique and a page ends
 * at one, so a scroll stays under its first post, and what is posted meanwhile shifts nothing.
 */
export async function readLatest(
  read: Read,
  { before, limit }: Span,
  sift: Sift = (refs) => refs,
): Promise<LatestPage> {
  const reader = await openFollows(read)
  // One more than it returns, to know whether the feed goes on.
  let { posts, next } = await readBatch(read, reader, { before, limit: limit + 1 }, sift)
  for (let refills = 0; next && posts.length <= limit && refills < MAX_REFILLS; refills++) {
    await nextTurn()
    const more = await readBatch(read, reader, { before: next, limit: REFILL_CANDIDATES }, sift)
    posts = [...posts, ...more.posts]
    next = more.next
  }
  return posts.length > limit ? { posts: posts.slice(0, limit), next: posts[limit - 1]?.row.id } : { posts, next }
}
