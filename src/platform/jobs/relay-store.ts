import { type SelectQueryBuilder, sql } from 'kysely'
import type { Sql } from '../db/database.ts'
import type { Claim } from './outbox-store.ts'
import type { JobTables, OutboxRow } from './tables.ts'

type Db = Sql<JobTables>

const OFFER_COLUMNS = ['id', 'name', 'priority', 'attempts'] as const
export type Offer = Pick<OutboxRow, (typeof OFFER_COLUMNS)[number]>

export async function hasUnoffered(db: Db, names: string[], nowMs: number): Promise<boolean> {
  return (await unoffered(db, names, nowMs).limit(1).executeTakeFirst()) !== undefined
}

function unoffered(db: Db, names: string[], nowMs: number): SelectQueryBuilder<JobTables, 'outbox', { id: string }> {
  return db
    .selectFrom('outbox')
    .select('id')
    .where('is_offered', '=', sql.lit(0))
    .where('dead_at', 'is', null)
    .where('run_at', '<=', nowMs)
    .where('name', 'in', names)
}

/** Of relays that run at once, each gets other rows. */
export function takeUnoffered(db: Db, names: string[], nowMs: number, limit: number): Promise<Offer[]> {
  const due = unoffered(db, names, nowMs).orderBy('run_at').limit(limit).forUpdate().skipLocked()
  return db
    .updateTable('outbox')
    .set({ is_offered: 1 })
    .where('id', '=', sql<string>`any(array${due})`)
    .returning(OFFER_COLUMNS)
    .execute()
}

/** Rows that BullMQ should have and that nobody is running, by id. */
export function findOffered(db: Db, names: string[], nowMs: number, afterId: string, limit: number): Promise<Offer[]> {
  return db
    .selectFrom('outbox')
    .select(OFFER_COLUMNS)
    .where('id', '>', afterId)
    .where('is_offered', '=', 1)
    .where('dead_at', 'is', null)
    .where('run_at', '<=', nowMs)
    .where('name', 'in', names)
    .orderBy('id')
    .limit(limit)
    .execute()
}

/** Undefined if the job is done, is dead, or is running elsewhere. When to run it is BullMQ's decision. */
export function claimOffered(
  db: Db,
  id: string,
  lease: string,
  nowMs: number,
  untilMs: number,
): Promise<Claim | undefined> {
  return db
    .updateTable('outbox')
    .set((eb) => ({ lease, run_at: untilMs, attempts: eb('attempts', '+', 1) }))
    .where('id', '=', id)
    .where('dead_at', 'is', null)
    .where((eb) => eb.or([eb('lease', 'is', null), eb('run_at', '<=', nowMs)]))
    .returningAll()
    .$castTo<Claim>()
    .executeTakeFirst()
}

export async function withdrawOffer(db: Db, id: string): Promise<void> {
  await db.updateTable('outbox').set({ is_offered: 0 }).where('id', '=', id).execute()
}

export async function hasDueOrRunning(db: Db, names: string[], nowMs: number): Promise<boolean> {
  const row = await db
    .selectFrom('outbox')
    .select('id')
    .where('name', 'in', names)
    .where('dead_at', 'is', null)
    .where((eb) => eb.or([eb('lease', 'is not', null), eb('run_at', '<=', nowMs)]))
    .limit(1)
    .executeTakeFirst()
  return row !== undefined
}
