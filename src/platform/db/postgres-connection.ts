import {
  type CompiledQuery,
  type DatabaseConnection,
  type Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
} from 'kysely'
import pg from 'pg'
import { SECOND_MS } from '../clock.ts'
import { addressError, splitHosts } from '../config/addresses.ts'
import { kyselyOver } from './kysely-over.ts'
import { latestWritable, readIdentity } from './postgres-identity.ts'

const CONNECT_LIMIT_MS = 10 * SECOND_MS
const GOODBYE_LIMIT_MS = SECOND_MS
const STATEMENT_LIMIT_MS = 30 * SECOND_MS
/** For a server that cannot keep its own limit, because it is frozen or cut off. */
export const ANSWER_LIMIT_MS = STATEMENT_LIMIT_MS + 2 * SECOND_MS

export const READ_ONLY = 'it is read-only. Give the address of the primary'

/** Times, counts and sums are numbers, as on SQLite. */
const types = new pg.TypeOverrides()
types.setTypeParser(pg.types.builtins.INT8, Number)
types.setTypeParser(pg.types.builtins.NUMERIC, Number)

export function clientConfig(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    types,
    fallback_application_name: 'tokiba',
    keepAlive: true,
    keepAliveInitialDelayMillis: 10 * SECOND_MS,
    connectionTimeoutMillis: CONNECT_LIMIT_MS,
    statement_timeout: STATEMENT_LIMIT_MS,
    // Frees the row locks of a process whose machine has died.
    idle_in_transaction_session_timeout: 60 * SECOND_MS,
  }
}

/** One connection to one host. `signal` cuts it, while it is being made or later. Throws the driver's own error. */
export async function dial(url: string, config: pg.ClientConfig, signal?: AbortSignal): Promise<pg.Client> {
  signal?.throwIfAborted()
  const client = new pg.Client({ ...clientConfig(url), ...config })
  const cut = (): void => void client.connection.stream.destroy()
  signal?.addEventListener('abort', cut)
  client.connection.once('end', () => signal?.removeEventListener('abort', cut))
  // The query that meets a broken connection reports it.
  client.on('error', () => {})
  try {
    await client.connect()
    return client
  } catch (error) {
    cut()
    throw error
  }
}

/** Closes a connection, even if its server is silent. */
export async function hangUp(client: pg.Client): Promise<void> {
  const timer = setTimeout(() => client.connection.stream.destroy(), GOODBYE_LIMIT_MS)
  await client.end().catch(() => {})
  clearTimeout(timer)
}

/**
 * One connection: of a list of hosts, to the primary. It follows no failover. A failure is one line that names the
 * server and the cause, and never the password.
 */
export async function connectPostgres(url: string, config: pg.ClientConfig = {}): Promise<pg.Client> {
  const hosts = splitHosts(url)
  try {
    return await dial(hosts.length === 1 ? url : await findPrimary(hosts), config)
  } catch (error) {
    throw postgresError(url, error)
  }
}

async function findPrimary(hosts: string[]): Promise<string> {
  const answers = await Promise.allSettled(
    hosts.map(async (url) => {
      const client = await dial(url, { query_timeout: CONNECT_LIMIT_MS })
      return { url, ...(await readIdentity(client).finally(() => hangUp(client))) }
    }),
  )
  const primary = latestWritable(answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : [])))
  if (primary) return primary.url
  throw answers.find((answer) => answer.status === 'rejected')?.reason ?? new Error(READ_ONLY)
}

export function postgresError(url: string, cause: unknown): Error {
  return addressError('PostgreSQL', 'TOKIBA_DATABASE_URL', url, cause)
}

export type Send = (text: string, values?: unknown[]) => Promise<pg.QueryResult>

export async function runQuery<Row>(send: Send, query: CompiledQuery): Promise<QueryResult<Row>> {
  const { rows, rowCount } = await send(query.sql, [...query.parameters])
  return { rows, numAffectedRows: BigInt(rowCount ?? 0) }
}

const DIALECT: Parameters<typeof kyselyOver>[1] = {
  createAdapter: () => new PostgresAdapter(),
  createQueryCompiler: () => new PostgresQueryCompiler(),
  createIntrospector: (db) => new PostgresIntrospector(db),
}

export function kyselyOnPostgres<Tables>(executeQuery: DatabaseConnection['executeQuery']): Kysely<Tables> {
  return kyselyOver(executeQuery, DIALECT)
}
