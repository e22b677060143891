import type { Sql } from '../db/database.ts'
import type { JobTables, OutboxRow } from './tables.ts'

type Db = Sql<JobTables>

const COLUMNS = ['id', 'name', 'queue', 'attempts', 'last_error', 'dead_at', 'created_at'] as const

/** It has no payload: that may hold what its owner has not shown to anyone. */
export type DeadRow = Pick<OutboxRow, (typeof COLUMNS)[number]> & { dead_at: number }

export interface DeadFilter {
  queue: string | undefined
  before: string | undefined
  limit: number
}

/** Newest job first. */
export function selectDead(db: Db, { queue, before, limit }: DeadFilter): Promise<DeadRow[]> {
  let query = db.selectFrom('outbox').select(COLUMNS).where('dead_at', 'is not', null)
  if (queue !== undefined) query = query.where('queue', '=', queue)
  if (before !== undefined) query = query.where('id', '<', before)
  return query.orderBy('id', 'desc').limit(limit).$castTo<DeadRow>().execute()
}

export function findDead(db: Db, id: string): Promise<DeadRow | undefined> {
  const query = db.selectFrom('outbox').select(COLUMNS).where('id', '=', id).where('dead_at', 'is not', null)
  return query.$castTo<DeadRow>().executeTakeFirst()
}

/** Of callers that race, one gets the payload and the others get undefined. */
export async function reviveDead(db: Db, id: string, nowMs: number): Promise<string | undefined> {
  const revived = await db
    .updateTable('outbox')
    .set({ dead_at: null, attempts: 0, lease: null, run_at: nowMs, is_offered: 0 })
    .where('id', '=', id)
    .where('dead_at', 'is not', null)
    .returning('payload')
    .executeTakeFirst()
  return revived?.payload
}

export async function deleteDead(db: Db, id: string): Promise<boolean> {
  const result = await db.deleteFrom('outbox').where('id', '=', id).where('dead_at', 'is not', null).executeTakeFirst()
  return result.numDeletedRows > 0
}

/** Until the transaction ends, nobody else adds a run of this job. */
export async function holdSchedule(db: Db, name: string): Promise<void> {
  await db.updateTable('schedules').set({ name }).where('name', '=', name).execute()
}
