import type { Page, PageQuery } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { LikeState } from '../../../contracts/feed/comments.ts'
import type { Author } from '../../../contracts/feed/people.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { loadAvatarUrls, toAuthor } from '../graph/authors.ts'
import { requireVisible } from '../posts/exact-check.ts'
import { fillPage } from '../posts/fill-page.ts'
import type { PostRef } from '../posts/post-ref.ts'
import { noteEngagement } from '../ranking/engagement.ts'
import type { FeedTables } from '../schema.ts'
import { keepShown } from './shown.ts'
import { addToPostCount, deleteLike, insertLike, listLikes } from './store.ts'
import { requireVisibleOrWithdraw } from './withdraw.ts'

/** The post's new count, or undefined when nothing changed. */
async function changeLike(
  feed: FeedContext,
  tx: Tx<FeedTables>,
  user: User,
  post: PostRef,
  isLiked: boolean,
): Promise<number | undefined> {
  const like = { author_id: post.author_id, post_id: post.id, user_id: user.id }
  const hasChanged = isLiked ? await insertLike(tx, { ...like, id: feed.newId() }) : await deleteLike(tx, like)
  if (!hasChanged) return undefined
  const count = await addToPostCount(tx, post, 'like_count', isLiked ? 1 : -1)
  if (count === undefined) throw new Refusal('post_not_found')
  await noteEngagement(feed, tx, { viewerId: user.id, post, kind: isLiked ? 'like' : 'unlike' })
  return count
}

/** A repeat changes nothing. */
export async function setLike(feed: FeedContext, user: User, publicId: string, isLiked: boolean): Promise<LikeState> {
  const change = (tx: Tx<FeedTables>, post: PostRef) => changeLike(feed, tx, user, post, isLiked)
  const post = isLiked
    ? (await requireVisible(feed, user, publicId)).row
    : await requireVisibleOrWithdraw(feed, user, publicId, change)
  await feed.likeLimit.consume(user.id)
  const count = await feed.db.transaction((tx) => change(tx, post))
  return { liked_by_me: isLiked, like_count: count ?? Math.max(post.like_count, Number(isLiked)) }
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
