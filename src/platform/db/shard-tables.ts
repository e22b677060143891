import { sql } from 'kysely'
import { StartupError } from '../startup-error.ts'
import { type Cluster, readCluster, readDistributions } from './citus-catalog.ts'
import type { Database, Tx } from './database.ts'
import type { ShardedTable } from './placement.ts'

export interface ShardOptions {
  /** For groups that have no distributed table yet. By default, the cluster's `citus.shard_count`. */
  shardCount?: number | undefined
  /** Cancels the step that is under way. */
  signal?: AbortSignal
  /** Called once before the first table is locked, and not at all when every table is distributed. */
  onStart?(): void
  onTable?(table: ShardedTable, progress: { position: number; total: number; sizeBytes: number }): void
}

export interface ShardResult {
  workers: number
  tables: (ShardedTable & { shards: number; isNew: boolean })[]
}

/**
 * Distributes those of `tables` that are not yet distributed, with their rows. Each group is one transaction, so after
 * an interruption the data is whole, and the next call goes on from there. Safe beside servers and beside itself.
 */
export async function shardTables(
  db: Database,
  tables: ShardedTable[],
  options: ShardOptions = {},
): Promise<ShardResult> {
  const { workers } = await requireCluster(db)
  const before = await readDistributions(db.primary, tables)
  const pending = tables.filter(({ name }) => !before.has(name))
  const groups = [...new Set(pending.map(({ group }) => group))]
  const inOrder = groups.flatMap((group) => pending.filter((table) => table.group === group))
  if (pending.length > 0) options.onStart?.()

  for (const group of groups) {
    const members = tables.filter((table) => table.group === group)
    await step(db, `distribute ${members.map(({ name }) => name).join(', ')}`, options.signal, (tx) =>
      distributeGroup(tx, members, options.shardCount, (table, sizeBytes) => {
        options.signal?.throwIfAborted()
        options.onTable?.(table, { position: inOrder.indexOf(table) + 1, total: inOrder.length, sizeBytes })
      }),
    )
  }

  const after = await readDistributions(db.primary, tables)
  // Apart from the copy: this needs a stronger lock, and a deadlock over it would throw the whole copy away.
  for (const { name, hasLeftovers } of after.values()) {
    if (!hasLeftovers) continue
    await step(db, `free the coordinator's copy of ${name}`, options.signal, (tx) =>
      sql`select truncate_local_data_after_distributing_table(${name})`.execute(tx),
    )
  }
  return {
    workers,
    tables: tables.map((table) => ({
      ...table,
      shards: after.get(table.name)?.shards ?? 0,
      isNew: !before.has(table.name),
    })),
  }
}

async function requireCluster(db: Database): Promise<Cluster> {
  if (db.location.engine !== 'postgres') {
    throw new StartupError('Sharding needs PostgreSQL with Citus, and this data is in SQLite. Set TOKIBA_DATABASE_URL')
  }
  const cluster = await readCluster(db.primary)
  if (!cluster) {
    throw new StartupError('This database lacks the citus extension. Run "create extension citus" on every node')
  }
  // Citus would put every shard on the coordinator.
  if (cluster.workers === 0) {
    throw new StartupError(
      'Citus has no worker node that takes shards. Run citus_set_coordinator_host, then citus_add_node for each worker',
    )
  }
  return cluster
}

async function distributeGroup(
  tx: Tx<unknown>,
  members: ShardedTable[],
  shardCount: number | undefined,
  beforeTable: (table: ShardedTable, sizeBytes: number) => void,
): Promise<void> {
  // Read again: another process may have done it while this one waited for its turn.
  const done = await readDistributions(tx, members)
  const pending = members.filter(({ name }) => !done.has(name))
  if (pending.length === 0) return
  // All at once, so that a deadlock with a server's transaction comes before any copying.
  await sql`lock table ${sql.join(pending.map(({ name }) => sql.table(name)))} in exclusive mode`.execute(tx)
  let [anchor] = done.keys()
  for (const table of pending) {
    const { rows } = await sql<{ size: number }>`select pg_table_size(${table.name})
      + (select coalesce(sum(pg_table_size(relid)), 0) from pg_partition_tree(${table.name})) as size`.execute(tx)
    beforeTable(table, rows[0]?.size ?? 0)
    const count = anchor === undefined ? (shardCount ?? null) : null
    await sql`select create_distributed_table(${table.name}, ${table.key},
      colocate_with => ${anchor ?? 'none'}, shard_count => ${count})`.execute(tx)
    anchor ??= table.name
  }
}

/** One transaction, which ends at `signal` or with this process instead of holding its locks for the rest of a copy. */
async function step(
  db: Database,
  purpose: string,
  signal: AbortSignal | undefined,
  work: (tx: Tx<unknown>) => Promise<unknown>,
): Promise<void> {
  let pid: number | undefined
  // Citus adds a function of this name for bigint.
  const cancel = (): void => void sql`select pg_cancel_backend(${pid}::integer)`.execute(db.primary).catch(() => {})
  signal?.addEventListener('abort', cancel)
  try {
    await db.changeSchema(async (tx) => {
      await sql`set local client_connection_check_interval = '1s'`.execute(tx)
      pid = (await sql<{ pid: number }>`select pg_backend_pid() as pid`.execute(tx)).rows[0]?.pid
      signal?.throwIfAborted()
      await work(tx)
    })
  } catch (error) {
    if (error instanceof StartupError) throw error
    const { message, detail } = error as Error & { detail?: string }
    const cause = [message, detail].filter(Boolean).join(': ').replace(/\s+/g, ' ').replace(/\.$/, '')
    throw new StartupError(`Could not ${purpose}: ${cause}. No data was lost. Mend the cause and run the command again`)
  } finally {
    signal?.removeEventListener('abort', cancel)
  }
}
