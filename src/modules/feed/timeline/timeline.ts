import type { Page } from '../../../contracts/common.ts'
import type { Post } from '../../../contracts/feed/posts.ts'
import type { FeedQuery } from '../../../contracts/feed/timeline.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { presentPosts } from '../posts/present.ts'
import { openCursor, signCursor } from './cursor.ts'
import { readLatest } from './latest.ts'

/** The viewer's own posts and those of the authors they follow, newest first in either order. */
export async function readFeed(
  feed: FeedContext,
  viewer: User,
  { order, cursor, limit }: FeedQuery,
): Promise<Page<Post>> {
  const scope = { viewerId: viewer.id, order }
  const before = cursor ? openCursor(feed.cursorKey, scope, cursor) : undefined
  const { posts, next } = await readLatest(feed, viewer, { before, limit })
  return {
    items: await presentPosts(feed, viewer, posts),
    next_cursor: next ? signCursor(feed.cursorKey, scope, next) : null,
  }
}
