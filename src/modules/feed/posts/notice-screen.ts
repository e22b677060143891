import type { User } from '../../accounts/index.ts'
import type { Screened } from '../../site/index.ts'
import type { FeedContext } from '../context.ts'
import { readRelations } from '../graph/relations.ts'
import { keepShown } from '../reactions/shown.ts'
import { type CommentRef, findComments } from '../reactions/store.ts'
import { exactCheck } from './exact-check.ts'
import { fromPublicId, type PostRef, toPublicId } from './post-ref.ts'

export function toAbout(post: PostRef, commentId: string | undefined): string {
  return commentId ? `${toPublicId(post)} ${commentId}` : toPublicId(post)
}

function fromAbout(about: string | null): { post: PostRef; commentId: string | undefined }[] {
  const [publicId = '', commentId] = about?.split(' ') ?? []
  const post = fromPublicId(publicId)
  return post ? [{ post, commentId }] : []
}

async function findShownComments(feed: FeedContext, reader: User, refs: CommentRef[]): Promise<Set<string>> {
  const ids = new Set<string>()
  const rows = refs.length > 0 ? await findComments(feed.db.primary, refs) : []
  for (const authorId of new Set(rows.map((row) => row.author_id))) {
    const under = rows.filter((row) => row.author_id === authorId)
    for (const { row } of await keepShown(feed, reader, authorId, under)) ids.add(row.id)
  }
  return ids
}

/** Drops the notices from people who are blocked or muted now, and those of a post or comment that the reader cannot open now. */
export async function screenNotices(feed: FeedContext, reader: User, notices: Screened[]): Promise<Screened[]> {
  const senderIds = [...new Set(notices.flatMap((notice) => notice.sender_id ?? []))]
  const { blocked, muted } = await readRelations(feed.db.primary, reader.id, senderIds)
  const heard = notices.filter(({ sender_id: id }) => id === null || !(blocked.has(id) || muted.has(id)))

  const targets = heard.flatMap(({ about }) => fromAbout(about))
  const posts = [...new Map(targets.map(({ post }) => [post.id, post])).values()]
  const visible = new Set((posts.length > 0 ? await exactCheck(feed, reader, posts) : []).map(({ row }) => row.id))
  const comments = await findShownComments(
    feed,
    reader,
    targets.flatMap(({ post, commentId: id }) =>
      id && visible.has(post.id) ? { author_id: post.author_id, post_id: post.id, id } : [],
    ),
  )
  return heard.filter(
    ({ about }) =>
      about === null ||
      fromAbout(about).some(({ post, commentId }) => (commentId ? comments.has(commentId) : visible.has(post.id))),
  )
}
