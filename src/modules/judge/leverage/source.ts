import { createConnection } from 'mysql2/promise'
import { StartupError } from '../../../platform/startup-error.ts'
import { OPTIONAL_COLUMNS, ROWS, type Row, TABLES, type Table } from './schema.ts'

type TableWithId = 'user' | 'tag' | 'problem' | 'contest' | 'course' | 'submission'

/** One moment of Leverage's database, however long the reading takes. */
export interface Source {
  /** Of every table that the account sees. */
  columns: Map<string, string[]>
  count(table: string): Promise<number>
  /** In the order of their ids. */
  slices<Name extends TableWithId>(table: Name, size: number): AsyncGenerator<Row<Name>[]>
  where<Name extends Table>(table: Name, column: keyof Row<Name> & string, ids: number[]): Promise<Row<Name>[]>
  close(): void
}

const CONNECT_TIMEOUT_MS = 15_000
const QUERY_TIMEOUT_MS = 600_000

function explain(error: NodeJS.ErrnoException): never {
  throw new StartupError(`Leverage's database cannot be read: ${error.message || error.code}`)
}

function requireSchema(columns: Source['columns']): void {
  const missing = TABLES.flatMap((table) => {
    const found = columns.get(table)
    if (!found) return table
    return Object.keys(ROWS[table].shape).flatMap((column) => (found.includes(column) ? [] : `${table}.${column}`))
  }).filter((name) => !OPTIONAL_COLUMNS.includes(name))
  if (missing.length === 0) return
  throw new StartupError(`This is not a Leverage database, or the account may not read ${missing.join(', ')}`)
}

export async function openSource(url: string, password: string | undefined): Promise<Source> {
  const address = URL.canParse(url) ? new URL(url) : undefined
  if (!address || !/^(mysql|mariadb):$/.test(address.protocol) || address.pathname.length < 2) {
    throw new StartupError('Give the database as mysql://USER@HOST:PORT/DATABASE')
  }
  const options = { uri: url, password, dateStrings: true, charset: 'utf8mb4', connectTimeout: CONNECT_TIMEOUT_MS }
  const connection = await createConnection({ ...options, flags: ['-LOCAL_FILES'] }).catch(explain)
  // The next query reports a connection that was lost while idle.
  connection.on('error', () => {})

  async function query<Found>(sql: string, values: unknown[] = []): Promise<Found[]> {
    const [rows] = await connection.query({ sql, timeout: QUERY_TIMEOUT_MS }, values).catch(explain)
    return rows as Found[]
  }

  const columns: Source['columns'] = new Map()
  try {
    await query('set session transaction isolation level repeatable read')
    await query('start transaction with consistent snapshot, read only')
    const found = await query<{ owner: string; name: string }>(
      `select table_name as owner, column_name as name from information_schema.columns
       where table_schema = database() order by table_name, ordinal_position`,
    )
    for (const { owner, name } of found) columns.set(owner, [...(columns.get(owner) ?? []), name])
    requireSchema(columns)
  } catch (error) {
    connection.destroy()
    throw error
  }

  async function select<Name extends Table>(table: Name, rest: string, values: unknown[]): Promise<Row<Name>[]> {
    const wanted = Object.keys(ROWS[table].shape).filter((column) => columns.get(table)?.includes(column))
    const rows = await query(`select ?? from ?? ${rest}`, [wanted, table, ...values])
    return rows.map((row) => ROWS[table].parse(row) as Row<Name>)
  }

  return {
    columns,
    count: async (table) => (await query<{ n: number }>('select count(*) as n from ??', [table]))[0]?.n ?? 0,
    async *slices(table, size) {
      for (let after: number | undefined = -1; after !== undefined; ) {
        const rows: Row<typeof table>[] = await select(table, 'where id > ? order by id limit ?', [after, size])
        if (rows.length > 0) yield rows
        after = rows[size - 1]?.id
      }
    },
    where: async (table, column, ids) => (ids.length === 0 ? [] : select(table, 'where ?? in (?)', [column, ids])),
    close: () => connection.destroy(),
  }
}
