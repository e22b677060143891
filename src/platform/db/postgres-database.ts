import { setTimeout as sleep } from 'node:timers/promises'
import { type CompiledQuery, sql } from 'kysely'
import type pg from 'pg'
import { Outage, UnknownOutcome } from '../outage.ts'
import { StartupError } from '../startup-error.ts'
import { LOCKS } from './advisory-locks.ts'
import { runAfterCommit } from './after-commit.ts'
import { readCluster } from './citus-catalog.ts'
import { refuseNewerData } from './data-format.ts'
import type { Database, PostgresLocation, Sql, Tx } from './database.ts'
import { ANSWER_LIMIT_MS, kyselyOnPostgres, postgresError, runQuery, type Send } from './postgres-connection.ts'
import { StaleConnection } from './postgres-pool.ts'
import { followPrimary } from './postgres-primary.ts'
import { createPrimaryPool, type PrimaryPool } from './postgres-primary-pool.ts'

const DEADLOCK_TRIES = 5
const DEADLOCK = '40P01'

export async function openPostgres<Tables>(
  location: PostgresLocation,
  onError: (error: unknown) => void,
): Promise<Database<Tables>> {
  const primary = await followPrimary(location.url)
  // Two pools, so that transactions which wait for a lock can never keep a read from its connection.
  const readers = createPrimaryPool(primary, Math.ceil(location.connections / 2))
  const writers = createPrimaryPool(primary, Math.floor(location.connections / 2))
  const underWay = new Set<Promise<unknown>>()
  const subscriptions: (() => void)[] = []
  let unknownCommits = 0
  let closing: Promise<void> | undefined

  const reads = kyselyOnPostgres<Tables>(async <Row>(query: CompiledQuery) => {
    if (!['SelectQueryNode', 'RawNode'].includes(query.query.kind)) throw new Error('This handle is readonly')
    return withLiveConnection(readers, ANSWER_LIMIT_MS, (send) => runQuery<Row>(send, query))
  })

  async function commit<Result>(limitMs: number, work: (tx: Tx<Tables>) => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      const callbacks: (() => void)[] = []
      let result: Result
      try {
        result = await withLiveConnection(writers, limitMs, (send) => transact(send, work, callbacks))
      } catch (error) {
        if (error instanceof UnknownOutcome) unknownCommits++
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
    server: {
      status: primary.state,
      onChange: (listener) => void subscriptions.push(primary.onChange(listener)),
      pools: () => ({ read: readers.counts(), write: writers.counts() }),
      unknownCommits: () => unknownCommits,
    },
    columnTypes: { key: sql`text collate "C"`, bytes: 'bytea', clustered: sql`` },
    nowMs: sql<number>`(extract(epoch from statement_timestamp()) * 1000)::bigint`,
    close() {
      closing ??= Promise.allSettled(underWay).then(async () => {
        for (const unsubscribe of subscriptions) unsubscribe()
        await Promise.all([readers.end(), writers.end(), primary.release()])
      })
      return closing
    },
  }
  try {
    await refuseUnfit(reads as Sql<unknown>)
  } catch (error) {
    await db.close()
    throw error instanceof StartupError ? error : postgresError(location.url, error)
  }
  return db
}

/** Only a first statement finds a connection stale. That is a read or BEGIN, so nothing has been done yet. */
async function withLiveConnection<Result>(
  pool: PrimaryPool,
  limitMs: number,
  use: (send: Send) => Promise<Result>,
): Promise<Result> {
  try {
    return await pool.withConnection(limitMs, use)
  } catch (error) {
    if (!(error instanceof StaleConnection)) throw error
    // No longer a StaleConnection, lest a transaction that awaited this read take it for its own.
    return pool.withConnection(limitMs, use).catch((again: Error) => {
      throw again instanceof StaleConnection ? new Outage(again.message) : again
    })
  }
}

/** Finds at the start what would otherwise fail in the middle of someone's request. */
async function refuseUnfit(db: Sql<unknown>): Promise<void> {
  const { rows } = await sql<{ schema: string | null; encoding: string }>`
    select current_schema() as schema, getdatabaseencoding() as encoding`.execute(db)
  const { schema = null, encoding = '' } = rows[0] ?? {}
  if (schema === null) throw new Error('its search_path names no schema that this user may use')
  // SQL_ASCII stores bytes as they come, so UTF-8 passes through it whole.
  if (!['UTF8', 'SQL_ASCII'].includes(encoding)) throw new Error(`its encoding is ${encoding}, and must be UTF8`)
  const cluster = await readCluster(db)
  if (cluster && !cluster.isCoordinator) throw new Error('it is a Citus worker. Give the address of the coordinator')
  await refuseNewerData(db, 'postgres')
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
  const isCommitted = await end('COMMIT').catch((error: Error) => {
    throw error instanceof Outage ? new UnknownOutcome(`A commit was not confirmed. ${error.message}`) : error
  })
  // After a failed query, PostgreSQL answers COMMIT by rolling back, with no error.
  if (!isCommitted) throw new Error('The transaction went on after a failed query, and was rolled back')
  return result
}
