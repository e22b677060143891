import { setImmediate as nextTurn } from 'node:timers/promises'
import type { PageQuery } from '../../../contracts/common.ts'
import type { PostPage } from '../../../contracts/feed/posts.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { exactCheck, type VisiblePost } from './exact-check.ts'
import type { PostRef } from './post-ref.ts'
import { presentPosts } from './present.ts'
import { sealCursor, unsealCursor } from './sealed-cursor.ts'
import type { Span } from './store.ts'

/** Together they bound the work of one request, however many candidates turn out to be hidden. */
const REFILL_CANDIDATES = 200
const MAX_REFILLS = 5

interface PostList {
  /** A cursor is good only for the list that gave it. */
  name: string
  list(span: Span): Promise<PostRef[]>
  keep?(post: VisiblePost): boolean
}

/** Newest first. It looks one visible post ahead, so that having a cursor does not tell that hidden ones follow. */
export async function readPostPage(
  feed: FeedContext,
  viewer: User | undefined,
  { cursor, limit }: PageQuery,
  { name, list, keep = () => true }: PostList,
): Promise<PostPage> {
  const degraded = new Set<string>()
  const onDegraded = (): void => void degraded.add('subjects')
  const posts: VisiblePost[] = []
  let before = cursor ? unsealCursor(feed.cursorKey, name, cursor) : undefined
  for (let refills = 0; ; refills++) {
    const size = refills === 0 ? limit + 1 : REFILL_CANDIDATES
    const refs = await list({ before, limit: size })
    posts.push(...(await exactCheck(feed, viewer, refs, onDegraded)).filter(keep))
    before = refs[size - 1]?.id
    if (!before || posts.length > limit || refills === MAX_REFILLS || degraded.size > 0) break
    await nextTurn()
  }
  const next = posts.length > limit ? posts[limit - 1]?.row.id : before
  return {
    items: await presentPosts(feed, viewer, posts.slice(0, limit), { onDegraded }),
    next_cursor: next ? sealCursor(feed.cursorKey, name, next) : null,
    degraded: [...degraded],
  }
}
