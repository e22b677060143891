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
import { addressError } from '../config/addresses.ts'
import { kyselyOver } from './kysely-over.ts'

const CONNECT_LIMIT_MS = 10 * SECOND_MS
const STATEMENT_LIMIT_MS = 30 * SECOND_MS
/** For a server that cannot keep its own limit, because it is frozen or cut off. */
export const ANSWER_LIMIT_MS = STATEMENT_LIMIT_MS + 2 * SECOND_MS

/** First halves of advisory lock keys. The second half is the schema, so that installations can share a database. */
export const LOCKS = { instance: 0x746b_0001, schema: 0x746b_0002 }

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

/** One connection. A failure is one line that names the server and the cause, and never the password. */
export async function connectPostgres(url: string, config: pg.ClientConfig = {}): Promise<pg.Client> {
  let client: pg.Client | undefined
  try {
    client = new pg.Client({ ...clientConfig(url), ...config })
    // The query that meets a broken connection reports it.
    client.on('error', () => {})
    await client.connect()
    return client
  } catch (error) {
    void client?.end().catch(() => {})
    throw postgresError(url, error)
  }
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
