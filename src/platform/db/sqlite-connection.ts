import { createRequire } from 'node:module'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  type CompiledQuery,
  type Kysely,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely'
import { LRUCache } from 'lru-cache'
import { Refusal } from '../../contracts/errors.ts'
import { kyselyOver } from './kysely-over.ts'

interface Statement {
  all(...parameters: unknown[]): unknown[]
  run(...parameters: unknown[]): { changes: number | bigint }
}

/** The part of `node:sqlite` that is used here. */
export interface SqliteConnection {
  exec(sql: string): void
  prepare(sql: string): Statement
  close(): void
}

interface SqliteModule {
  DatabaseSync: new (path: string) => SqliteConnection
}

const require = createRequire(import.meta.url)

function loadSqlite(): SqliteModule {
  const { emitWarning } = process
  // Node 22 calls its module experimental on loading it, which an operator can do nothing about.
  process.emitWarning = () => {}
  try {
    return (process.getBuiltinModule('node:sqlite') as SqliteModule | undefined) ?? require('@photostructure/sqlite')
  } finally {
    process.emitWarning = emitWarning
  }
}

export function connectSqlite(path: string): SqliteConnection {
  const sqlite = loadSqlite()
  const connection = new sqlite.DatabaseSync(path)
  // SQLite's own waiting would block the event loop.
  connection.exec('PRAGMA busy_timeout = 0')
  return connection
}

export function isBusy(error: unknown): boolean {
  return error instanceof Error && /database is locked/.test(error.message)
}

const BUSY_LIMIT_MS = 30_000

/** Tries again while another process holds the file, and leaves the event loop free meanwhile. */
export async function whenFree<Result>(attempt: () => Result): Promise<Result> {
  const deadline = performance.now() + BUSY_LIMIT_MS
  for (;;) {
    try {
      return attempt()
    } catch (error) {
      if (!isBusy(error)) throw error
      if (performance.now() > deadline) {
        throw new Refusal('unavailable', 'Another process holds the database', { retryAfterMs: 5000 })
      }
      await sleep(1 + Math.random() * 4)
    }
  }
}

/** Kysely on one connection, with no lock of its own: every statement runs to its end at once. */
export function kyselyOn<Tables>(connection: SqliteConnection): Kysely<Tables> {
  const statements = new LRUCache<string, Statement>({ max: 500 })

  function execute<Row>({ sql, parameters, query }: CompiledQuery): QueryResult<Row> {
    let statement = statements.get(sql)
    if (!statement) {
      statement = connection.prepare(sql)
      statements.set(sql, statement)
    }
    const changesRows = ['InsertQueryNode', 'UpdateQueryNode', 'DeleteQueryNode'].includes(query.kind)
    if (changesRows && !('returning' in query && query.returning)) {
      return { rows: [], numAffectedRows: BigInt(statement.run(...parameters).changes) }
    }
    return { rows: statement.all(...parameters) as Row[] }
  }

  return kyselyOver(<Row>(query: CompiledQuery) => whenFree(() => execute<Row>(query)), {
    createAdapter: () => new SqliteAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  })
}
