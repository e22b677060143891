import { toTime, toTimeOrNull } from '../../../contracts/common.ts'
import type { Post } from '../../../contracts/feed/posts.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { loadAvatarUrls, toAuthor } from '../graph/authors.ts'
import { attachmentsOf, toMedia } from '../media/attachments.ts'
import { findLikedAmong } from '../reactions/store.ts'
import { describeSubjects, type OnDegraded } from '../subjects/ask.ts'
import { isCovered, withoutContent } from '../subjects/cover.ts'
import type { VisiblePost } from './exact-check.ts'
import { screenMentions } from './mentions.ts'
import { toPublicId } from './post-ref.ts'
import { screenLinks } from './written-links.ts'

type Shown = Pick<VisiblePost, 'row' | 'author' | 'card'>

interface Showing {
  /** The viewer asked to look at a spoiler. */
  reveals?: boolean
  onDegraded?: OnDegraded
}

/** In their order, with at most three queries, and a call of each port if any has a subject or a link. */
export async function presentPosts(
  feed: FeedContext,
  viewer: User | undefined,
  visible: Shown[],
  { reveals = false, onDegraded }: Showing = {},
): Promise<Post[]> {
  const { db } = feed
  const subjects = await describeSubjects(
    feed,
    viewer,
    visible.flatMap(({ row }) => row.subject ?? []),
    onDegraded,
  )
  // Covering comes first, so that nothing below sees a covered post's content.
  const posts = visible.map(({ row, author, card }) => {
    const hasCover = isCovered(row, viewer, subjects.get(row.subject))
    return { row: hasCover && !reveals ? withoutContent(row) : row, author, card, hasCover }
  })
  const rows = posts.map(({ row }) => row)
  const [screen, mentionsIn, avatarUrls, liked] = await Promise.all([
    screenLinks(
      feed,
      viewer,
      rows.map((row) => row.text),
    ),
    screenMentions(feed, rows),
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
  return posts.map(({ row, author, card, hasCover }) => ({
    id: toPublicId(row),
    author: toAuthor(author, avatarUrls),
    ...screen(row.text, row.author_id),
    visibility: row.visibility,
    version: row.version,
    created_at: toTime(row.created_at),
    edited_at: toTimeOrNull(row.edited_at),
    media: attachmentsOf(row).map((image) => toMedia(row.author_id, image, hasCover)),
    mentions: mentionsIn(row),
    subject: row.subject,
    about: subjects.get(row.subject)?.name ?? null,
    is_spoiler: row.is_spoiler === 1,
    is_covered: hasCover && !reveals,
    metadata: row.metadata === null ? null : JSON.parse(row.metadata),
    card: row.card === null ? null : (card ?? { kind: 'unavailable' }),
    like_count: row.like_count,
    comment_count: row.comment_count,
    liked_by_me: liked.has(row.id),
  }))
}

export async function presentPost(
  feed: FeedContext,
  viewer: User | undefined,
  post: Shown,
  showing?: Showing,
): Promise<Post> {
  return (await presentPosts(feed, viewer, [post], showing))[0] as Post
}
