import type { Sql } from '../../../platform/db/database.ts'
import type { PostRef } from '../posts/post-ref.ts'
import type { Span } from '../posts/store.ts'
import type { PostRow } from '../posts/tables.ts'
import type { FeedTables } from '../schema.ts'
import type { FanOutSlice } from './jobs.ts'
import type { InboxEntryRow, InboxRow } from './tables.ts'

type Db = Sql<FeedTables>

/** False, with nothing changed, unless the post's delivery stands exactly at this slice. */
export async function updateDelivery(
  db: Db,
  { post: { author_id, id }, version, after }: FanOutSlice,
  change: Partial<Pick<PostRow, 'delivery_position' | 'delivered_at'>>,
): Promise<boolean> {
  const result = await db
    .updateTable('posts')
    .set(change)
    .where((eb) => eb.and({ author_id, id, version, delivery_position: after }))
    .where('delivered_at', 'is', null)
    .executeTakeFirst()
  return result.numUpdatedRows > 0
}

/** Holds the inboxes until the transaction ends, and counts the entries to come. The ids must be in order. */
export function holdInboxes(db: Db, viewerIds: string[], added: number): Promise<InboxRow[]> {
  return db
    .insertInto('inboxes')
    .values(viewerIds.map((viewer_id) => ({ viewer_id, floor_id: '', size_bound: added })))
    .onConflict((c) =>
      c.column('viewer_id').doUpdateSet((eb) => ({ size_bound: eb('inboxes.size_bound', '+', added) })),
    )
    .returningAll()
    .execute()
}

export async function findFloor(db: Db, viewerId: string): Promise<string> {
  const row = await db.selectFrom('inboxes').select('floor_id').where('viewer_id', '=', viewerId).executeTakeFirst()
  return row?.floor_id ?? ''
}

export async function updateInbox(db: Db, { viewer_id, ...change }: InboxRow): Promise<void> {
  await db.updateTable('inboxes').set(change).where('viewer_id', '=', viewer_id).execute()
}

export async function insertEntries(db: Db, rows: InboxEntryRow[]): Promise<void> {
  if (rows.length === 0) return
  await db
    .insertInto('inbox_entries')
    .values(rows)
    .onConflict((c) => c.doNothing())
    .execute()
}

export function listEntries(db: Db, viewerId: string, { before, limit }: Span): Promise<PostRef[]> {
  const query = db
    .selectFrom('inbox_entries')
    .select(['author_id', 'post_id as id'])
    .where('viewer_id', '=', viewerId)
    .orderBy('post_id', 'desc')
    .limit(limit)
  return (before ? query.where('post_id', '<', before) : query).execute()
}

/** The post id of the entry that has `newerCount` newer ones. */
export async function findEntryAt(db: Db, viewerId: string, newerCount: number): Promise<string | undefined> {
  const row = await db
    .selectFrom('inbox_entries')
    .select('post_id')
    .where('viewer_id', '=', viewerId)
    .orderBy('post_id', 'desc')
    .limit(1)
    .offset(newerCount)
    .executeTakeFirst()
  return row?.post_id
}

export async function countEntries(db: Db, viewerId: string): Promise<number> {
  const { count } = await db
    .selectFrom('inbox_entries')
    .select((eb) => eb.fn.countAll().as('count'))
    .where('viewer_id', '=', viewerId)
    .executeTakeFirstOrThrow()
  return Number(count)
}

export async function deleteEntriesUpTo(db: Db, viewerId: string, postId: string): Promise<void> {
  await db.deleteFrom('inbox_entries').where('viewer_id', '=', viewerId).where('post_id', '<=', postId).execute()
}

export async function deleteEntriesByAuthor(db: Db, viewerId: string, authorId: string): Promise<void> {
  await db.deleteFrom('inbox_entries').where('viewer_id', '=', viewerId).where('author_id', '=', authorId).execute()
}

export async function deleteEntriesOfPost(db: Db, viewerIds: string[], postId: string): Promise<void> {
  if (viewerIds.length === 0) return
  await db.deleteFrom('inbox_entries').where('viewer_id', 'in', viewerIds).where('post_id', '=', postId).execute()
}
