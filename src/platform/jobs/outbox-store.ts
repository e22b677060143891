import { type ExpressionBuilder, type ExpressionWrapper, type SqlBool, sql } from 'kysely'
import type { Sql } from '../db/database.ts'
import { MAX_DEMOTION, PRIORITIES, type Priority, priorityNumber, type QueueStatus } from './job.ts'
import type { JobTables, OutboxRow } from './tables.ts'

type Db = Sql<JobTables>
export type Claim = OutboxRow & { lease: string }

const PRIORITY_NUMBERS = (Object.keys(PRIORITIES) as Priority[]).flatMap((priority) =>
  Array.from({ length: MAX_DEMOTION + 1 }, (_, demotion) => priorityNumber(priority, demotion)),
)
const EVERY_PRIORITY = sql.raw<number>(`(${PRIORITY_NUMBERS.join()})`)

export async function insertJob(db: Db, row: OutboxRow): Promise<void> {
  await db.insertInto('outbox').values(row).execute()
}

export async function findDueIds(
  db: Db,
  queue: string,
  names: string[],
  nowMs: number,
  limit: number,
): Promise<string[]> {
  const rows = await db
    .selectFrom('outbox')
    .select('id')
    .where('queue', '=', queue)
    .where('dead_at', 'is', null)
    // Naming each priority lets the index skip the delayed jobs of all of them.
    .where('priority', 'in', EVERY_PRIORITY)
    .where('run_at', '<=', nowMs)
    .where('name', 'in', names)
    .orderBy('priority')
    .orderBy('run_at')
    .orderBy('id')
    .limit(limit)
    .execute()
  return rows.map((row) => row.id)
}

/** Returns only those that were still due. */
export function claimJobs(db: Db, ids: string[], lease: string, nowMs: number, untilMs: number): Promise<Claim[]> {
  return db
    .updateTable('outbox')
    .set((eb) => ({ lease, run_at: untilMs, attempts: eb('attempts', '+', 1) }))
    .where('id', 'in', ids)
    .where('run_at', '<=', nowMs)
    .where('dead_at', 'is', null)
    .returningAll()
    .$castTo<Claim>()
    .execute()
}

function held(
  claim: Claim,
): (eb: ExpressionBuilder<JobTables, 'outbox'>) => ExpressionWrapper<JobTables, 'outbox', SqlBool> {
  return (eb) => eb.and({ id: claim.id, lease: claim.lease })
}

/** False when the claim has been lost. */
export async function updateClaimed(db: Db, claim: Claim, change: Partial<OutboxRow>): Promise<boolean> {
  const result = await db.updateTable('outbox').set(change).where(held(claim)).executeTakeFirst()
  return result.numUpdatedRows > 0
}

export async function deleteClaimed(db: Db, claim: Claim): Promise<void> {
  await db.deleteFrom('outbox').where(held(claim)).execute()
}

export async function releaseAllLeases(db: Db): Promise<void> {
  await db
    .updateTable('outbox')
    .set((eb) => ({ lease: null, run_at: eb.ref('created_at') }))
    .where('lease', 'is not', null)
    .execute()
}

export async function deleteDeadBefore(db: Db, beforeMs: number, limit: number): Promise<number> {
  const old = db.selectFrom('outbox').select('id').where('dead_at', '<', beforeMs).limit(limit)
  const result = await db.deleteFrom('outbox').where('id', 'in', old).executeTakeFirst()
  return Number(result.numDeletedRows)
}

export async function deleteEnqueuedBefore(
  db: Db,
  { name, queue }: Pick<OutboxRow, 'name' | 'queue'>,
  beforeMs: number,
  limit: number,
): Promise<number> {
  const ofKind = db.selectFrom('outbox').select('id').where('queue', '=', queue).where('name', '=', name)
  const old = ofKind.where('created_at', '<', beforeMs).limit(limit)
  const result = await db.deleteFrom('outbox').where('id', 'in', old).executeTakeFirst()
  return Number(result.numDeletedRows)
}

export function listSchedules(db: Db): Promise<JobTables['schedules'][]> {
  return db.selectFrom('schedules').selectAll().execute()
}

export async function hasLiveJob(db: Db, { name, queue }: Pick<OutboxRow, 'name' | 'queue'>): Promise<boolean> {
  const live = db.selectFrom('outbox').select('id').where('queue', '=', queue).where('dead_at', 'is', null)
  return (await live.where('name', '=', name).limit(1).executeTakeFirst()) !== undefined
}

/** True for exactly one caller per period. */
export async function takeScheduleTurn(db: Db, name: string, nowMs: number, everyMs: number): Promise<boolean> {
  const taken = await db
    .insertInto('schedules')
    .values({ name, last_run_at: nowMs })
    .onConflict((c) =>
      c
        .column('name')
        .doUpdateSet({ last_run_at: nowMs })
        .where('schedules.last_run_at', '<=', nowMs - everyMs),
    )
    .returning('name')
    .executeTakeFirst()
  return taken !== undefined
}

export type JobCounts = QueueStatus & { name: string }

export function countByQueue(db: Db, nowMs: number): Promise<QueueStatus[]> {
  return countBy(db, nowMs, ['queue'])
}

export function countByJob(db: Db, nowMs: number): Promise<JobCounts[]> {
  return countBy(db, nowMs, ['queue', 'name'])
}

/** A job whose lease has run out is waiting, not running. */
async function countBy(db: Db, nowMs: number, columns: ('queue' | 'name')[]): Promise<JobCounts[]> {
  const isWaiting = sql`dead_at is null and run_at <= ${nowMs}`
  const rows = await db
    .selectFrom('outbox')
    .select([
      ...columns,
      sql<number>`count(*) filter (where ${isWaiting})`.as('waiting'),
      sql<number>`count(*) filter (where dead_at is null and lease is null and run_at > ${nowMs})`.as('delayed'),
      sql<number>`count(lease) filter (where run_at > ${nowMs})`.as('running'),
      sql<number>`count(dead_at)`.as('dead'),
      sql<number | null>`min(run_at) filter (where ${isWaiting})`.as('oldest'),
    ])
    .groupBy(columns)
    .execute()
  return rows.map(({ oldest, ...counts }) => ({ ...counts, oldestWaitingMs: Math.max(0, nowMs - (oldest ?? nowMs)) }))
}
