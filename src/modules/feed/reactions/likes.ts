import type { Page, PageQuery } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { LikeState } from '../../../contracts/feed/comments.ts'
import type { Author } from '../../../contracts/feed/people.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { loadAvatarUrls, toAuthor } from '../graph/authors.ts'
import { requireVisible } from '../posts/exact-check.ts'
import { fillPage } from '../posts/fill-page.ts'
import { noteEngagement } from '../ranking/engagement.ts'
import { keepShown } from './shown.ts'
import { addToPostCount, deleteLike, insertLike, listLikes } from './store.ts'

/** A repeat changes nothing. */
export async function setLike(feed: FeedContext, user: User, publicId: string, isLiked: boolean): Promise<LikeState> {
  const { row: post } = await requireVisible(feed, user, publicId)
  await feed.likeLimit.consume(user.id)
  const like = { author_id: post.author_id, post_id: post.id, user_id: user.id }
  return feed.db.transaction(async (tx) => {
    const hasChanged = isLiked ? await insertLike(tx, { ...like, id: feed.newId() }) : await deleteLike(tx, like)
    if (!hasChanged) return { liked_by_me: isLiked, like_count: Math.max(post.like_count, Number(isLiked)) }
    const like_count = await addToPostCount(tx, post, 'like_count', isLiked ? 1 : -1)
    if (like_count === undefined) throw new Refusal('post_not_found')
    await noteEngagement(feed, tx, { viewerId: user.id, post, kind: isLiked ? 'like' : 'unlike' })
    return { liked_by_me: isLiked, like_count }
  })
}

export async function listLikers(
  feed: FeedContext,
  viewer: User,
  publicId: string,
  query: PageQuery,
): Promise<Page<Author>> {
  const { row: post } = await requireVisible(feed, viewer, publicId)
  const page = await fillPage(
    query,
    (before, limit) => listLikes(feed.db.primary, post, before, limit),
    (rows) => keepShown(feed, viewer, post.author_id, rows),
  )
  const avatarUrls = await loadAvatarUrls(
    feed.db.primary,
    page.items.map(({ user }) => user.id),
  )
  return { ...page, items: page.items.map(({ user }) => toAuthor(user, avatarUrls)) }
}
