import { toTime, toTimeOrNull } from '../../../contracts/common.ts'
import type { Post } from '../../../contracts/feed/posts.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { loadAvatarUrls, toAuthor } from '../graph/authors.ts'
import { attachmentsOf, toMedia } from '../media/attachments.ts'
import { findLikedAmong } from '../reactions/store.ts'
import type { VisiblePost } from './exact-check.ts'
import { mentionsOf } from './mentions.ts'
import { toPublicId } from './post-ref.ts'

type Shown = Pick<VisiblePost, 'row' | 'author'>

/** In their order, with at most two queries. */
export async function presentPosts({ db }: FeedContext, viewer: User | undefined, posts: Shown[]): Promise<Post[]> {
  const rows = posts.map(({ row }) => row)
  const [avatarUrls, liked] = await Promise.all([
    loadAvatarUrls(
      db.primary,
      rows.map((row) => row.author_id),
    ),
    findLikedAmong(
      db.primary,
      viewer?.id,
      rows.filter((row) => row.like_count > 0),
    ),
  ])
  return posts.map(({ row, author }) => ({
    id: toPublicId(row),
    author: toAuthor(author, avatarUrls),
    text: row.text,
    visibility: row.visibility,
    version: row.version,
    created_at: toTime(row.created_at),
    edited_at: toTimeOrNull(row.edited_at),
    media: attachmentsOf(row).map((image) => toMedia(row.author_id, image)),
    mentions: mentionsOf(row),
    subject: row.subject,
    metadata: row.metadata === null ? null : JSON.parse(row.metadata),
    like_count: row.like_count,
    comment_count: row.comment_count,
    liked_by_me: liked.has(row.id),
  }))
}

export async function presentPost(feed: FeedContext, viewer: User | undefined, post: Shown): Promise<Post> {
  return (await presentPosts(feed, viewer, [post]))[0] as Post
}
