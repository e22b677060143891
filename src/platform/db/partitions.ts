import { sql } from 'kysely'
import { monthStart } from '../clock.ts'
import { LOCKS } from './advisory-locks.ts'
import type { Database, Sql, Tx } from './database.ts'
import { identifyByWholeRow, type MonthlyTable } from './monthly-table.ts'

const LOCK_NOT_AVAILABLE = '55P03'

export interface Keeping<Tables> {
  nowMs: number
  /** Earlier rows may go. */
  keptFromMs: number
  /** Keeps a month that is due to go. No row can arrive between this answer and the drop. */
  isNeeded?(tx: Sql<Tables>, fromMs: number, toMs: number): Promise<boolean>
}

/**
 * For a scheduled job: makes this month's partition and the next, and drops those that have passed. Returns the time
 * before which the caller deletes whatever rows are left: on SQLite all, on PostgreSQL few or none.
 */
export async function keepMonths<Tables>(
  db: Database<Tables>,
  table: MonthlyTable,
  keeping: Keeping<Tables>,
): Promise<number> {
  if (db.location.engine === 'sqlite') return keeping.keptFromMs
  const { nowMs, keptFromMs, isNeeded } = keeping
  const months = await listMonths(db.primary, table)
  try {
    for (const monthMs of [monthStart(nowMs), monthStart(nowMs, -1)]) {
      if (!months.includes(monthMs)) await withTableLocked(db, table, (tx) => addMonth(tx.tables(), table, monthMs))
    }
    for (const monthMs of months.filter((each) => each < monthStart(keptFromMs))) {
      await withTableLocked(db, table, async (tx) => {
        if (await isNeeded?.(tx, monthMs, monthStart(monthMs, -1))) return
        await sql`drop table if exists ${sql.table(partitionOf(table, monthMs))}`.execute(tx)
      })
    }
  } catch (error) {
    // A backup, say, is reading the table. The next run tries again.
    if ((error as { code?: string }).code !== LOCK_NOT_AVAILABLE) throw error
  }
  return monthStart(keptFromMs)
}

function partitionOf({ name }: MonthlyTable, monthMs: number): string {
  return `${name}_${new Date(monthMs).toISOString().slice(0, 7).replace('-', '_')}`
}

/** The starts of the months that have a partition. */
async function listMonths<Tables>(db: Sql<Tables>, table: MonthlyTable): Promise<number[]> {
  const { rows } = await sql<{ name: string }>`select relname as name
    from pg_inherits join pg_class on oid = inhrelid where inhparent = ${table.name}::regclass order by 1`.execute(db)
  return rows.flatMap(({ name }) => {
    const [, year, month] = /_(\d{4})_(\d\d)$/.exec(name) ?? []
    return year ? Date.UTC(Number(year), Number(month) - 1) : []
  })
}

/** Everyone queues behind a wait for this lock, so the wait is short. It does not cross a migration or `db shard`. */
function withTableLocked<Tables>(
  db: Database<Tables>,
  { name }: MonthlyTable,
  change: (tx: Tx<Tables>) => Promise<void>,
): Promise<void> {
  return db.transaction(async (tx) => {
    await sql`set local lock_timeout = '500ms'`.execute(tx)
    await sql`set local citus.multi_shard_modify_mode = sequential`.execute(tx)
    await sql`select pg_advisory_xact_lock_shared(${LOCKS.schema}, hashtext(current_schema()))`.execute(tx)
    await sql`lock table ${sql.table(name)} in access exclusive mode`.execute(tx)
    await change(tx)
  })
}

/** Rows that came before their partition stay where they are, and it begins just after them. Moving them could take long. */
async function addMonth(tx: Sql<unknown>, table: MonthlyTable, monthMs: number): Promise<void> {
  if ((await listMonths(tx, table)).includes(monthMs)) return
  const endMs = monthStart(monthMs, -1)
  const time = sql.ref(table.time)
  const { rows } = await sql<{ last: number | null }>`select max(${time}) as last from ${sql.table(table.name)}
    where ${time} >= ${monthMs} and ${time} < ${endMs}`.execute(tx)
  const fromMs = (rows[0]?.last ?? monthMs - 1) + 1
  if (fromMs === endMs) return
  const partition = partitionOf(table, monthMs)
  await sql`create table ${sql.table(partition)} partition of ${sql.table(table.name)}
    for values from (${sql.lit(fromMs)}) to (${sql.lit(endMs)})`.execute(tx)
  if (!table.primaryKey) await identifyByWholeRow(tx, partition)
}
