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
  /** Both are missing before Node 22.16. */
  columns?(): { name: string }[]
  setReturnArrays?(isOn: boolean): void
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

type ReadRows = (parameters: readonly unknown[]) => unknown[]

/** The driver's own row objects are dictionaries, which are slow both to make and to read. */
function rowReader(statement: Statement): ReadRows {
  if (!statement.columns || !statement.setReturnArrays) return (parameters) => statement.all(...parameters)
  statement.setReturnArrays(true)
  let names: string[] = []
  let blank: Record<string, unknown> = {}
  return (parameters) => {
    const rows = statement.all(...parameters) as unknown[][]
    // After a change of the schema, `*` may stand for other columns.
    if (rows[0] && rows[0].length !== names.length) {
      names = statement.columns?.().map(({ name }) => name) ?? []
      blank = Object.fromEntries(names.map((name) => [name, null]))
    }
    return rows.map((cells) => {
      const row = { ...blank }
      for (let index = 0; index < cells.length; index++) row[names[index] as string] = cells[index]
      return row
    })
  }
}

/** Kysely on one connection, with no lock of its own: every statement runs to its end at once. */
export function kyselyOn<Tables>(connection: SqliteConnection): Kysely<Tables> {
  const statements = new LRUCache<string, { statement: Statement; read: ReadRows }>({ max: 500 })

  function execute<Row>({ sql, parameters, query }: CompiledQuery): QueryResult<Row> {
    let kept = statements.get(sql)
    if (!kept) {
      const statement = connection.prepare(sql)
      kept = { statement, read: rowReader(statement) }
      statements.set(sql, kept)
    }
    const changesRows = ['InsertQueryNode', 'UpdateQueryNode', 'DeleteQueryNode'].includes(query.kind)
    if (changesRows && !('returning' in query && query.returning)) {
      return { rows: [], numAffectedRows: BigInt(kept.statement.run(...parameters).changes) }
    }
    return { rows: kept.read(parameters) as Row[] }
  }

  return kyselyOver(<Row>(query: CompiledQuery) => whenFree(() => execute<Row>(query)), {
    createAdapter: () => new SqliteAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  })
}
