import { sql } from 'kysely'
import type { Sql } from '../../../platform/db/database.ts'
import { prepared } from '../../../platform/db/prepared.ts'
import type { PostRef } from '../posts/post-ref.ts'
import type { FeedTables } from '../schema.ts'
import type { BackfillRow, InboxEntryRow, InboxRow } from './tables.ts'

type Db = Sql<FeedTables>

export const IDLE_INBOX: Omit<InboxRow, 'viewer_id'> = {
  state: 'idle',
  epoch: 0,
  floor_id: '',
  read_at: 0,
  checked_at: null,
}

/** For `string_agg`: one cell costs a read far less than a row for each id. */
export function splitIds(joined: string | null | undefined): string[] {
  // The parts of a `split` would each keep the whole text alive, for as long as a cache holds one as its key.
  return joined ? JSON.parse(`["${joined.replaceAll(',', '","')}"]`) : []
}

const heldInbox = prepared((db: Db, $: { viewer_id: string }) =>
  db
    .insertInto('inboxes')
    .values({ ...IDLE_INBOX, viewer_id: $.viewer_id })
    .onConflict((c) => c.column('viewer_id').doUpdateSet((eb) => ({ epoch: eb.ref('inboxes.epoch') })))
    .returningAll(),
)

/** Holds the row until the transaction ends. */
export async function holdInbox(tx: Db, viewer_id: string): Promise<InboxRow> {
  return (await heldInbox(tx, { viewer_id }))[0] as InboxRow
}

export async function updateInbox(
  db: Db,
  viewerId: string,
  change: Partial<Omit<InboxRow, 'viewer_id'>>,
): Promise<void> {
  await db.updateTable('inboxes').set(change).where('viewer_id', '=', viewerId).execute()
}

const inboxById = prepared((db: Db, $: { viewerId: string }) =>
  db.selectFrom('inboxes').selectAll().where('viewer_id', '=', $.viewerId),
)

export async function findInbox(db: Db, viewerId: string): Promise<InboxRow> {
  return (await inboxById(db, { viewerId }))[0] ?? { ...IDLE_INBOX, viewer_id: viewerId }
}

export const listFloors = prepared((db: Db, $: { viewerIds: string[] }) =>
  db.selectFrom('inboxes').select(['viewer_id', 'floor_id']).where('viewer_id', 'in', $.viewerIds),
)

export async function listInboxesCheckedBefore(db: Db, timeMs: number, limit: number): Promise<string[]> {
  const rows = await db
    .selectFrom('inboxes')
    .select('viewer_id')
    .where('checked_at', '<', timeMs)
    .orderBy('checked_at')
    .limit(limit)
    .execute()
  return rows.map((row) => row.viewer_id)
}

const followsOf = prepared((db: Db, $: { viewerId: string }) =>
  db
    .selectFrom('following')
    .leftJoin('backfills', (join) =>
      join.onRef('viewer_id', '=', 'follower_id').onRef('backfills.author_id', '=', 'following.author_id'),
    )
    .select([
      sql<string | null>`string_agg(following.author_id, ',')`.as('followed'),
      sql<string | null>`string_agg(backfills.author_id, ',')`.as('unfilled'),
    ])
    .where('follower_id', '=', $.viewerId),
)

/** Everyone whom the viewer follows, and those of them who wait for a backfill, as of one moment. */
export async function readFollows(db: Db, viewerId: string): Promise<{ followedIds: string[]; newIds: string[] }> {
  const [row] = await followsOf(db, { viewerId })
  return { followedIds: splitIds(row?.followed), newIds: splitIds(row?.unfilled) }
}

export async function insertBackfill(db: Db, row: BackfillRow): Promise<void> {
  await db
    .insertInto('backfills')
    .values(row)
    .onConflict((c) => c.doNothing())
    .execute()
}

/** That of one author, or all of the viewer's. False if there was none. */
export async function deleteBackfills(db: Db, viewerId: string, authorId?: string): Promise<boolean> {
  const all = db.deleteFrom('backfills').where('viewer_id', '=', viewerId)
  return (await (authorId ? all.where('author_id', '=', authorId) : all).executeTakeFirst()).numDeletedRows > 0
}

/** Says how many of them were new. */
export async function insertEntries(db: Db, rows: InboxEntryRow[]): Promise<number> {
  if (rows.length === 0) return 0
  const result = await db
    .insertInto('inbox_entries')
    .values(rows)
    .onConflict((c) => c.doNothing())
    .executeTakeFirst()
  return Number(result.numInsertedOrUpdatedRows)
}

/** As one cell, which takes half the time of 500 rows. Ids hold nothing that JSON would escape. */
const entriesBefore = prepared((db: Db, $: { viewerId: string; before: string; limit: number }) =>
  db
    .selectFrom(
      db
        .selectFrom('inbox_entries')
        .select(['author_id', 'post_id'])
        .where('viewer_id', '=', $.viewerId)
        .where('post_id', '<', $.before)
        .orderBy('post_id', 'desc')
        .limit($.limit)
        .as('newest'),
    )
    .select(sql<string | null>`string_agg('"' || author_id || '","' || post_id || '"', ',')`.as('pairs')),
)

export async function listEntries(db: Db, viewerId: string, before: string, limit: number): Promise<PostRef[]> {
  const [row] = await entriesBefore(db, { viewerId, before, limit })
  const ids: string[] = JSON.parse(`[${row?.pairs ?? ''}]`)
  const refs: PostRef[] = []
  for (let at = 0; at < ids.length; at += 2) refs.push({ author_id: ids[at] as string, id: ids[at + 1] as string })
  // An aggregate promises no order. It keeps it in practice, and then this is one pass.
  return refs.sort((a, b) => (a.id < b.id ? 1 : -1))
}

const entryAt = prepared((db: Db, $: { viewerId: string; newerCount: number }) =>
  db
    .selectFrom('inbox_entries')
    .select('post_id')
    .where('viewer_id', '=', $.viewerId)
    .orderBy('post_id', 'desc')
    .limit(1)
    .offset($.newerCount),
)

/** The post id of the entry that has `newerCount` newer ones. */
export async function findEntryAt(db: Db, viewerId: string, newerCount: number): Promise<string | undefined> {
  return (await entryAt(db, { viewerId, newerCount }))[0]?.post_id
}

export const deleteEntriesUpTo = prepared((db: Db, $: { viewerId: string; postId: string }) =>
  db.deleteFrom('inbox_entries').where('viewer_id', '=', $.viewerId).where('post_id', '<=', $.postId),
)

export const deleteEntriesByAuthor = prepared((db: Db, $: BackfillRow) =>
  db.deleteFrom('inbox_entries').where('viewer_id', '=', $.viewer_id).where('author_id', '=', $.author_id),
)

export const deleteEntriesByOthers = prepared((db: Db, $: { viewerId: string; authorIds: string[] }) =>
  db.deleteFrom('inbox_entries').where('viewer_id', '=', $.viewerId).where('author_id', 'not in', $.authorIds),
)

export const deleteEntriesOfPost = prepared((db: Db, $: { viewerIds: string[]; postId: string }) =>
  db.deleteFrom('inbox_entries').where('viewer_id', 'in', $.viewerIds).where('post_id', '=', $.postId),
)
