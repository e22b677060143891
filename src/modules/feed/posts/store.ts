import type { Visibility } from '../../../contracts/feed/posts.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { matchesAny, prepared } from '../../../platform/db/prepared.ts'
import type { FeedTables } from '../schema.ts'
import type { PostRef } from './post-ref.ts'
import type { PostKeyRow, PostRow } from './tables.ts'

type Db = Sql<FeedTables>

/** The newest `limit` entries that are older than the id `before`. */
export interface Span {
  before: string | undefined
  limit: number
}

export async function insertPost(db: Db, row: PostRow): Promise<void> {
  await db.insertInto('posts').values(row).execute()
}

const postsByRef = prepared((db: Db, $: { refs: PostRef[] }) =>
  db
    .selectFrom('posts')
    .selectAll()
    .where(matchesAny(['author_id', 'id'], $.refs)),
)

/** Tombstones too, in no order. */
export async function findPosts(db: Db, refs: PostRef[]): Promise<PostRow[]> {
  return refs.length === 0 ? [] : postsByRef(db, { refs })
}

/** Undefined when there is no such post, or it was deleted. Holds the row until the transaction ends. */
export function updateLivePost(
  db: Db,
  { author_id, id }: PostRef,
  change: Partial<Omit<PostRow, keyof PostRef>>,
): Promise<PostRow | undefined> {
  return db
    .updateTable('posts')
    .set(change)
    .where((eb) => eb.and({ author_id, id }))
    .where('deleted_at', 'is', null)
    .returningAll()
    .executeTakeFirst()
}

export function holdLivePost(db: Db, post: PostRef): Promise<PostRow | undefined> {
  return updateLivePost(db, post, { deleted_at: null })
}

const liveRefsOfOne = prepared(
  (db: Db, $: { authorId: string; visibilities: readonly Visibility[]; before: string; limit: number }) =>
    db
      .selectFrom('posts')
      .select(['author_id', 'id'])
      .where('author_id', '=', $.authorId)
      .where('id', '<', $.before)
      .where('visibility', 'in', $.visibilities)
      .where('deleted_at', 'is', null)
      .orderBy('id', 'desc')
      .limit($.limit),
)

export function listLiveRefs(
  db: Db,
  authorId: string,
  visibilities: readonly Visibility[],
  { before, limit }: Span,
): Promise<PostRef[]> {
  return liveRefsOfOne(db, { authorId, visibilities, before: before || '~', limit })
}

export async function hasLivePosts(db: Db, authorsBelow: string): Promise<boolean> {
  const row = await db
    .selectFrom('posts')
    .select('id')
    .where('author_id', '<', authorsBelow)
    .where('deleted_at', 'is', null)
    .limit(1)
    .executeTakeFirst()
  return row !== undefined
}

export async function hasEverPosted(db: Db, authorIds: string[]): Promise<boolean> {
  const row = await db.selectFrom('posts').select('id').where('author_id', 'in', authorIds).limit(1).executeTakeFirst()
  return row !== undefined
}

export function findKey(db: Db, author_id: string, idempotency_key: string): Promise<PostKeyRow | undefined> {
  return db
    .selectFrom('post_keys')
    .selectAll()
    .where((eb) => eb.and({ author_id, idempotency_key }))
    .executeTakeFirst()
}

/** Returns the row that holds the key: this one, or that of the request which came first. */
export function claimKey(db: Db, row: PostKeyRow): Promise<PostKeyRow> {
  return db
    .insertInto('post_keys')
    .values(row)
    .onConflict((c) =>
      c.columns(['author_id', 'idempotency_key']).doUpdateSet((eb) => ({ post_id: eb.ref('post_keys.post_id') })),
    )
    .returningAll()
    .executeTakeFirstOrThrow()
}

/** Deletes the oldest keys, up to `limit`, of posts before this id. */
export async function deleteKeysBefore(db: Db, postId: string, limit: number): Promise<number> {
  const firstKept = await db
    .selectFrom('post_keys')
    .select('post_id')
    .where('post_id', '<', postId)
    .orderBy('post_id')
    .limit(1)
    .offset(limit)
    .executeTakeFirst()
  const result = await db
    .deleteFrom('post_keys')
    .where('post_id', '<', firstKept?.post_id ?? postId)
    .executeTakeFirst()
  return Number(result.numDeletedRows)
}
