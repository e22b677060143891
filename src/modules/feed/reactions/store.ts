import type { Sql } from '../../../platform/db/database.ts'
import { matchesAny, prepared } from '../../../platform/db/prepared.ts'
import type { PostRef } from '../posts/post-ref.ts'
import type { FeedTables } from '../schema.ts'
import type { CommentRow, ReactionRow, ReactionTables } from './tables.ts'

type Db = Sql<FeedTables>
export type LikeKey = Omit<ReactionRow, 'id'>
export type CommentRef = Omit<ReactionRow, 'user_id'>

/** The new count, or undefined when the post is gone. */
export async function addToPostCount(
  db: Db,
  { author_id, id }: PostRef,
  column: 'like_count' | 'comment_count',
  step: number,
): Promise<number | undefined> {
  const row = await db
    .updateTable('posts')
    .set((eb) => ({ [column]: eb(column, '+', step) }))
    .where((eb) => eb.and({ author_id, id }))
    .where('deleted_at', 'is', null)
    .returning(column)
    .executeTakeFirst()
  return row?.[column]
}

/** False when it was already there. */
export async function insertLike(db: Db, row: ReactionRow): Promise<boolean> {
  const query = db.insertInto('likes').values(row)
  return (
    (await query
      .onConflict((c) => c.doNothing())
      .returning('id')
      .executeTakeFirst()) !== undefined
  )
}

export async function deleteLike(db: Db, like: LikeKey): Promise<boolean> {
  const query = db.deleteFrom('likes').where((eb) => eb.and(like))
  return (await query.executeTakeFirst()).numDeletedRows > 0
}

const likesByKey = prepared((db: Db, $: { keys: LikeKey[] }) =>
  db
    .selectFrom('likes')
    .select('post_id')
    .where(matchesAny(['author_id', 'post_id', 'user_id'], $.keys)),
)

/** The ids of those posts that the user likes. */
export async function findLikedAmong(db: Db, user_id: string | undefined, posts: PostRef[]): Promise<Set<string>> {
  if (user_id === undefined || posts.length === 0) return new Set()
  const keys = posts.map(({ author_id, id }) => ({ author_id, post_id: id, user_id }))
  return new Set((await likesByKey(db, { keys })).map((row) => row.post_id))
}

/** The newest first. */
export function listLikes(db: Db, post: PostRef, before: string | undefined, limit: number): Promise<ReactionRow[]> {
  const query = db
    .selectFrom('likes')
    .selectAll()
    .where((eb) => eb.and({ author_id: post.author_id, post_id: post.id }))
    .orderBy('id', 'desc')
    .limit(limit)
  return (before ? query.where('id', '<', before) : query).execute()
}

/** Returns the comment that holds the idempotency key: this one, or the one that came first. */
export function insertComment(db: Db, row: CommentRow): Promise<CommentRow> {
  return db
    .insertInto('comments')
    .values(row)
    .onConflict((c) =>
      c
        .columns(['author_id', 'post_id', 'user_id', 'idempotency_key'])
        .doUpdateSet((eb) => ({ created_at: eb.ref('comments.created_at') })),
    )
    .returningAll()
    .executeTakeFirstOrThrow()
}

const commentsByRef = prepared((db: Db, $: { refs: CommentRef[] }) =>
  db
    .selectFrom('comments')
    .selectAll()
    .where(matchesAny(['author_id', 'post_id', 'id'], $.refs)),
)

export function findComments(db: Db, refs: CommentRef[]): Promise<CommentRow[]> {
  return commentsByRef(db, { refs })
}

export function deleteCommentRow(db: Db, { author_id, post_id, id }: CommentRef): Promise<CommentRow | undefined> {
  return db
    .deleteFrom('comments')
    .where((eb) => eb.and({ author_id, post_id, id }))
    .returningAll()
    .executeTakeFirst()
}

/** The oldest first. */
export function listCommentRows(
  db: Db,
  post: PostRef,
  after: string | undefined,
  limit: number,
): Promise<CommentRow[]> {
  return db
    .selectFrom('comments')
    .selectAll()
    .where((eb) => eb.and({ author_id: post.author_id, post_id: post.id }))
    .where('id', '>', after ?? '')
    .orderBy('id')
    .limit(limit)
    .execute()
}

export async function deleteReactions(
  db: Db,
  table: keyof ReactionTables,
  post: PostRef,
  limit: number,
): Promise<number> {
  const ofPost = { author_id: post.author_id, post_id: post.id }
  const rows = await db
    .selectFrom(table)
    .select('id')
    .where((eb) => eb.and(ofPost))
    .orderBy('id')
    .limit(limit)
    .execute()
  const last = rows.at(-1)
  if (last)
    await db
      .deleteFrom(table)
      .where((eb) => eb.and(ofPost))
      .where('id', '<=', last.id)
      .execute()
  return rows.length
}
