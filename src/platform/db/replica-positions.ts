import { sql } from 'kysely'
import type { Sql } from './database.ts'
import type { Send } from './postgres-connection.ts'

/** A place in the write-ahead log. Offsets compare only within one history. */
export interface Position {
  history: string | null
  offset: number
}

export interface PrimaryPosition extends Position {
  /** Whether the history's name is stored, so that replicas can receive it. */
  isMarked: boolean
}

export interface ReplicaPosition extends Position {
  /** Why no read may go there, whatever its lag. */
  unfitness: string | undefined
}

const MARK = 'primary_history'
const STORED_MARK = `(select value from installation where name = '${MARK}')`

/**
 * Names one run of one primary, on one timeline, for one installation. A replica that shows this name in a table has
 * replayed that primary's log. PostgreSQL tells a standby's own timeline only to privileged users, or late.
 */
const HISTORY = sql<string>`concat_ws(' ', left(pg_walfile_name(pg_current_wal_lsn()), 8),
  extract(epoch from pg_postmaster_start_time()), current_database(), current_schema())`

/** Lies past every commit that was acknowledged before the call. */
export async function readPrimaryPosition(primary: Sql<unknown>): Promise<PrimaryPosition> {
  // Without synchronous commits, an acknowledged one may not be flushed yet.
  const query = sql<Position & { mark: string | null }>`select ${HISTORY} as history, ${sql.raw(STORED_MARK)} as mark,
    case current_setting('synchronous_commit') when 'off' then pg_current_wal_insert_lsn()
      else pg_current_wal_flush_lsn() end - '0/0' as offset`
  const [row] = (await query.execute(primary)).rows
  if (!row) throw new Error('The primary did not tell its position')
  return { history: row.history, offset: row.offset, isMarked: row.mark === row.history }
}

export async function markHistory(tx: Sql<unknown>): Promise<void> {
  await sql`insert into installation (name, value) values (${MARK}, ${HISTORY})
    on conflict (name) do update set value = excluded.value`.execute(tx)
}

/** Every later query on the same connection sees at least this much. */
export async function readReplicaPosition(send: Send): Promise<ReplicaPosition> {
  const { rows } = await send(`select ${STORED_MARK} as history, pg_last_wal_replay_lsn() - '0/0' as offset,
    pg_is_in_recovery() as is_standby, current_setting('citus.use_secondary_nodes', true) as secondaries`)
  const [{ history, offset, is_standby, secondaries }] = rows
  if (!is_standby) return { history, offset, unfitness: 'it is not a standby' }
  const unfitness =
    secondaries === 'always' ? "it reads from Citus's secondary workers, whose lag is unknown" : undefined
  return { history, offset, unfitness }
}

export function hasReached(replica: ReplicaPosition | undefined, needed: Position): boolean {
  return replica?.history === needed.history && replica.unfitness === undefined && replica.offset >= needed.offset
}
