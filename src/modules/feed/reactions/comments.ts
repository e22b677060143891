import { type Page, toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { Comment, CommentQuery, NewComment } from '../../../contracts/feed/comments.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { loadAvatarUrls, toAuthor } from '../graph/authors.ts'
import { requireVisible } from '../posts/exact-check.ts'
import { fillPage } from '../posts/fill-page.ts'
import { toJsonColumn } from '../posts/json-column.ts'
import { findMentions, screenMentions } from '../posts/mentions.ts'
import { announceCommentJob } from '../posts/notices.ts'
import { toPublicId } from '../posts/post-ref.ts'
import { keyReused } from '../posts/publish.ts'
import { checkLinks, screenLinks } from '../posts/written-links.ts'
import { noteEngagement } from '../ranking/engagement.ts'
import type { FeedTables } from '../schema.ts'
import { requireUncovered } from '../subjects/cover.ts'
import { keepShown, type Shown } from './shown.ts'
import {
  addToPostCount,
  type CommentRef,
  deleteCommentRow,
  findComments,
  insertComment,
  listCommentRows,
} from './store.ts'
import type { CommentRow } from './tables.ts'
import { requireVisibleOrWithdraw } from './withdraw.ts'

export interface CommentAddress {
  /** The post's public id. */
  id: string
  comment_id: string
}

const mayDelete = (user: User | undefined, row: CommentRow): boolean =>
  user?.id === row.user_id || user?.id === row.author_id

async function presentComments(
  feed: FeedContext,
  viewer: User | undefined,
  shown: Shown<CommentRow>[],
): Promise<Comment[]> {
  const avatarUrls = await loadAvatarUrls(
    feed.db.primary,
    shown.map(({ user }) => user.id),
  )
  const screen = await screenLinks(
    feed,
    viewer,
    shown.map(({ row }) => row.text),
  )
  const mentionsIn = await screenMentions(
    feed,
    shown.map(({ row }) => row),
  )
  return shown.map(({ row, user }) => ({
    id: row.id,
    post_id: toPublicId({ author_id: row.author_id, id: row.post_id }),
    author: toAuthor(user, avatarUrls),
    ...screen(row.text, row.user_id),
    mentions: mentionsIn(row),
    created_at: toTime(row.created_at),
    can_delete: mayDelete(viewer, row),
  }))
}

export async function addComment(
  feed: FeedContext,
  user: User,
  publicId: string,
  { text }: NewComment,
  key?: string,
): Promise<Comment> {
  const { row: post } = await requireVisible(feed, user, publicId)
  await feed.commentLimit.consume(user.id)
  await checkLinks(feed, 'text', text)
  const mentions = toJsonColumn(await findMentions(feed, text))
  const row = await feed.db.transaction(async (tx) => {
    const ref = { author_id: post.author_id, post_id: post.id, id: feed.newId() }
    const written = { user_id: user.id, text, mentions, idempotency_key: key ?? null, created_at: feed.clock.now() }
    const stored = await insertComment(tx, { ...ref, ...written })
    if (stored.text !== text) throw keyReused()
    if (stored.id !== ref.id) return stored
    if ((await addToPostCount(tx, post, 'comment_count', 1)) === undefined) throw new Refusal('post_not_found')
    await noteEngagement(feed, tx, { viewerId: user.id, post, kind: 'comment' })
    await feed.jobs.enqueue(tx, announceCommentJob, ref)
    return stored
  })
  return (await presentComments(feed, user, [{ row, user }]))[0] as Comment
}

export async function listComments(
  feed: FeedContext,
  viewer: User | undefined,
  publicId: string,
  query: CommentQuery,
): Promise<Page<Comment>> {
  const { row: post } = await requireVisible(feed, viewer, publicId)
  if (!query.reveal) await requireUncovered(feed, viewer, post)
  const page = await fillPage(
    query,
    (after, limit) => listCommentRows(feed.db.primary, post, after, limit),
    (rows) => keepShown(feed, viewer, post.author_id, rows),
  )
  return { ...page, items: await presentComments(feed, viewer, page.items) }
}

export async function requireComment(
  feed: FeedContext,
  viewer: User | undefined,
  address: CommentAddress,
): Promise<CommentRow> {
  const { row: post } = await requireVisible(feed, viewer, address.id)
  const ref = { author_id: post.author_id, post_id: post.id, id: address.comment_id }
  const [shown] = await keepShown(feed, viewer, post.author_id, await findComments(feed.db.primary, [ref]))
  if (!shown) throw new Refusal('comment_not_found')
  return shown.row
}

/** Undefined when it was already gone. */
export async function removeComment(tx: Tx<FeedTables>, ref: CommentRef): Promise<CommentRow | undefined> {
  const row = await deleteCommentRow(tx, ref)
  if (row) await addToPostCount(tx, { author_id: ref.author_id, id: ref.post_id }, 'comment_count', -1)
  return row
}

export async function deleteComment(feed: FeedContext, user: User, address: CommentAddress): Promise<void> {
  await requireVisibleOrWithdraw(feed, user, address.id, async (tx, { author_id, id }) => {
    const [row] = await findComments(tx, [{ author_id, post_id: id, id: address.comment_id }])
    if (row?.user_id === user.id) await removeComment(tx, row)
  })
  const row = await requireComment(feed, user, address)
  if (!mayDelete(user, row)) throw new Refusal('forbidden', "Only its writer or the post's author may delete a comment")
  if (!(await feed.db.transaction((tx) => removeComment(tx, row)))) throw new Refusal('comment_not_found')
}
