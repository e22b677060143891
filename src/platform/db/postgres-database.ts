import { setTimeout as sleep } from 'node:timers/promises'
import { type CompiledQuery, sql } from 'kysely'
import type pg from 'pg'
import { StartupError } from '../startup-error.ts'
import { runAfterCommit } from './after-commit.ts'
import { readCluster } from './citus-catalog.ts'
import { refuseNewerData } from './data-format.ts'
import type { Database, PostgresLocation, Tx } from './database.ts'
import {
  ANSWER_LIMIT_MS,
  connectPostgres,
  kyselyOnPostgres,
  LOCKS,
  postgresError,
  runQuery,
  type Send,
} from './postgres-connection.ts'
import { createPool } from './postgres-pool.ts'

const DEADLOCK_TRIES = 5
const DEADLOCK = '40P01'

export async function openPostgres<Tables>(
  location: PostgresLocation,
  onError: (error: unknown) => void,
): Promise<Database<Tables>> {
  await refuseUnfit(location.url)
  // Two pools, so that transactions which wait for a lock can never keep a read from its connection.
  const readers = createPool(location.url, Math.ceil(location.connections / 2), onError)
  const writers = createPool(location.url, Math.floor(location.connections / 2), onError)
  const underWay = new Set<Promise<unknown>>()
  let closing: Promise<void> | undefined

  const reads = kyselyOnPostgres<Tables>(async <Row>(query: CompiledQuery) => {
    if (!['SelectQueryNode', 'RawNode'].includes(query.query.kind)) throw new Error('This handle is readonly')
    return readers.withConnection(ANSWER_LIMIT_MS, (send) => runQuery<Row>(send, query))
  })

  async function commit<Result>(limitMs: number, work: (tx: Tx<Tables>) => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      const callbacks: (() => void)[] = []
      let result: Result
      try {
        result = await writers.withConnection(limitMs, (send) => transact(send, work, callbacks))
      } catch (error) {
        if ((error as pg.DatabaseError | undefined)?.code !== DEADLOCK || attempt === DEADLOCK_TRIES) throw error
        await sleep(Math.random() * 20 * attempt)
        continue
      }
      runAfterCommit(callbacks, onError)
      return result
    }
  }

  async function begin<Result>(limitMs: number, work: (tx: Tx<Tables>) => Promise<Result>): Promise<Result> {
    if (closing) throw new Error('The database is closed')
    const committing = commit(limitMs, work)
    underWay.add(committing)
    return committing.finally(() => underWay.delete(committing))
  }

  const db: Database<Tables> = {
    primary: reads,
    fresh: reads,
    within: () => reads,
    stale: reads,
    hasReplica: () => false,
    transaction: (work) => begin(ANSWER_LIMIT_MS, work),
    changeSchema: (work) =>
      begin(0, async (tx) => {
        await sql`set local statement_timeout = 0`.execute(tx)
        // Citus refuses some changes after a statement that used several connections to one worker. Others ignore this.
        await sql`set local citus.multi_shard_modify_mode = sequential`.execute(tx)
        await sql`select pg_advisory_xact_lock(${LOCKS.schema}, hashtext(current_schema()))`.execute(tx)
        return work(tx)
      }),
    tables: <Other>() => db as unknown as Database<Other>,
    location,
    columnTypes: { key: sql`text collate "C"`, bytes: 'bytea', clustered: sql`` },
    nowMs: sql<number>`(extract(epoch from statement_timestamp()) * 1000)::bigint`,
    close() {
      closing ??= Promise.allSettled(underWay).then(
        async () => void (await Promise.all([readers.end(), writers.end()])),
      )
      return closing
    },
  }
  return db
}

/** Finds at the start what would otherwise fail in the middle of someone's request. */
async function refuseUnfit(url: string): Promise<void> {
  const client = await connectPostgres(url, { query_timeout: ANSWER_LIMIT_MS })
  try {
    const { rows } = await client.query(`select current_schema() as schema, getdatabaseencoding() as encoding,
      current_setting('transaction_read_only') = 'on' as is_read_only`)
    const [{ schema, encoding, is_read_only }] = rows
    if (schema === null) throw new Error('its search_path names no schema that this user may use')
    if (is_read_only) throw new Error('it is read-only. Give the address of the primary')
    // SQL_ASCII stores bytes as they come, so UTF-8 passes through it whole.
    if (!['UTF8', 'SQL_ASCII'].includes(encoding)) throw new Error(`its encoding is ${encoding}, and must be UTF8`)
    const db = kyselyOnPostgres<unknown>((query) => runQuery((text, values) => client.query(text, values), query))
    const cluster = await readCluster(db)
    if (cluster && !cluster.isCoordinator) throw new Error('it is a Citus worker. Give the address of the coordinator')
    await refuseNewerData(db, 'postgres')
  } catch (error) {
    throw error instanceof StartupError ? error : postgresError(url, error)
  } finally {
    await client.end()
  }
}

async function transact<Tables, Result>(
  send: Send,
  work: (tx: Tx<Tables>) => Promise<Result>,
  callbacks: (() => void)[],
): Promise<Result> {
  let isOpen = true
  const queries = kyselyOnPostgres<Tables>(async <Row>(query: CompiledQuery) => {
    if (!isOpen) throw new Error('This transaction has ended')
    return runQuery<Row>(send, query)
  })
  const tx: Tx<Tables> = Object.assign(queries, {
    afterCommit: (callback: () => void) => void callbacks.push(callback),
    tables: <Other>() => tx as unknown as Tx<Other>,
  })
  async function end(command: 'COMMIT' | 'ROLLBACK'): Promise<boolean> {
    isOpen = false
    return (await send(command)).command === command
  }

  await send('BEGIN ISOLATION LEVEL READ COMMITTED')
  let result: Result
  try {
    result = await work(tx)
  } catch (error) {
    await end('ROLLBACK').catch(() => {})
    throw error
  }
  // After a failed query, PostgreSQL answers COMMIT by rolling back, with no error.
  if (!(await end('COMMIT'))) throw new Error('The transaction went on after a failed query, and was rolled back')
  return result
}
