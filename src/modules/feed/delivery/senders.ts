import { type SqlBool, sql } from 'kysely'
import type { Sql } from '../../../platform/db/database.ts'
import { prepared } from '../../../platform/db/prepared.ts'
import type { PostRef } from '../posts/post-ref.ts'
import type { FeedTables } from '../schema.ts'
import type { DeliveryRow, SenderRow } from './tables.ts'

type Db = Sql<FeedTables>

export const NEW_SENDER: Omit<SenderRow, 'author_id'> = {
  mode: 'push',
  mode_version: 0,
  switched_at: 0,
  recent_posts: 0,
  posted_at: 0,
  turn: 0,
  queued_at: null,
  newest_unpushed_id: null,
}

// Written out, since a bound value would not select the partial index.
export const IS_UNPUSHED = sql<SqlBool>`state != 'pushed'`
const IS_WAITING = sql<SqlBool>`state = 'waiting'`

const heldSender = prepared((db: Db, $: { author_id: string }) =>
  db
    .insertInto('senders')
    .values({ ...NEW_SENDER, author_id: $.author_id })
    .onConflict((c) => c.column('author_id').doUpdateSet((eb) => ({ turn: eb.ref('senders.turn') })))
    .returningAll(),
)

/** Holds the row until the transaction ends. */
export async function holdSender(tx: Db, author_id: string): Promise<SenderRow> {
  return (await heldSender(tx, { author_id }))[0] as SenderRow
}

const senderById = prepared((db: Db, $: { authorId: string }) =>
  db.selectFrom('senders').selectAll().where('author_id', '=', $.authorId),
)

export async function findSender(db: Db, authorId: string): Promise<SenderRow | undefined> {
  return (await senderById(db, { authorId }))[0]
}

/** Saves a held row, and brings `newest_unpushed_id` up to date with the deliveries. */
export const saveSender = prepared((db: Db, $: SenderRow) =>
  db
    .updateTable('senders')
    .set((eb) => ({
      mode: $.mode,
      mode_version: $.mode_version,
      switched_at: $.switched_at,
      recent_posts: $.recent_posts,
      posted_at: $.posted_at,
      turn: $.turn,
      queued_at: $.queued_at,
      newest_unpushed_id: eb
        .selectFrom('deliveries')
        .select('post_id')
        .whereRef('deliveries.author_id', '=', 'senders.author_id')
        .where(IS_UNPUSHED)
        .orderBy('post_id', 'desc')
        .limit(1),
    }))
    .where('author_id', '=', $.author_id),
)

const pulledCount = prepared((db: Db, $: { most: number }) =>
  db
    .selectFrom(db.selectFrom('senders').select('author_id').where(sql<SqlBool>`mode = 'pull'`).limit($.most).as('few'))
    .select((eb) => eb.fn.countAll().as('count')),
)

export async function countPulledAuthors(db: Db, most: number): Promise<number> {
  return Number((await pulledCount(db, { most }))[0]?.count)
}

export async function listSendersQueuedBefore(db: Db, timeMs: number, limit: number): Promise<string[]> {
  const rows = await db
    .selectFrom('senders')
    .select('author_id')
    .where('queued_at', '<', timeMs)
    .orderBy('queued_at')
    .limit(limit)
    .execute()
  return rows.map((row) => row.author_id)
}

/** Gives no row when the post already has a delivery. */
export const insertDelivery = prepared((db: Db, $: PostRef & { version: number; nowMs: number }) =>
  db
    .insertInto('deliveries')
    .values({
      author_id: $.author_id,
      post_id: $.id,
      version: $.version,
      state: 'waiting',
      position: '',
      reached: 0,
      audience_size: 0,
      requested_at: $.nowMs,
    })
    .onConflict((c) => c.doNothing())
    .returning('post_id'),
)

export function deleteDelivery(db: Db, { author_id, id }: PostRef): Promise<DeliveryRow | undefined> {
  return db
    .deleteFrom('deliveries')
    .where((eb) => eb.and({ author_id, post_id: id }))
    .returningAll()
    .executeTakeFirst()
}

export const findDeliveries = prepared((db: Db, $: { authorId: string; postIds: string[] }) =>
  db.selectFrom('deliveries').selectAll().where('author_id', '=', $.authorId).where('post_id', 'in', $.postIds),
)

/** The newest first, so that a fresh post does not wait for an import. */
export const listWaiting = prepared((db: Db, $: { authorId: string; limit: number }) =>
  db
    .selectFrom('deliveries')
    .selectAll()
    .where('author_id', '=', $.authorId)
    .where(IS_WAITING)
    .orderBy('post_id', 'desc')
    .limit($.limit),
)

export const markDeliveries = prepared(
  (db: Db, $: { authorId: string; postIds: string[]; state: DeliveryRow['state'] }) =>
    db
      .updateTable('deliveries')
      .set({ state: $.state })
      .where('author_id', '=', $.authorId)
      .where('post_id', 'in', $.postIds),
)

export const advanceDeliveries = prepared(
  (db: Db, $: { authorId: string; postIds: string[]; position: string; passed: number; audienceSize: number }) =>
    db
      .updateTable('deliveries')
      .set((eb) => ({ position: $.position, reached: eb('reached', '+', $.passed), audience_size: $.audienceSize }))
      .where('author_id', '=', $.authorId)
      .where('post_id', 'in', $.postIds),
)

export async function findOldestWaitingAt(db: Db): Promise<number | undefined> {
  const row = await db
    .selectFrom('deliveries')
    .select((eb) => eb.fn.min<number | null>('requested_at').as('oldest'))
    .where(IS_WAITING)
    .executeTakeFirst()
  return row?.oldest ?? undefined
}
