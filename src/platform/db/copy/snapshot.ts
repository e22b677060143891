import { StartupError } from '../../startup-error.ts'
import { type AppliedMigration, readApplied } from '../data-format.ts'
import type { Reader } from '../inspect.ts'
import { kyselyOn, whenFree } from '../sqlite-connection.ts'
import { openChecked, SQLITE_NOW_MS } from '../sqlite-database.ts'

export type Cell = string | number | Uint8Array | null

export interface SourceTable {
  name: string
  columns: string[]
  /** The columns that name a row to a person. */
  key: string[]
  rowCount: number
}

/** A SQLite file as it was at one instant, whatever a server writes meanwhile. Its reads block, so only commands use it. */
export interface Snapshot extends Reader {
  path: string
  migrations: AppliedMigration[]
  tables: SourceTable[]
  /** One row at a time, with its cells in the order of `columns`. */
  rows(table: string, columns: string[], where?: string): Iterable<Cell[]>
  /** Ends the snapshot, and says whether the file was written to since it began. */
  end(): boolean
  close(): void
}

/** Both drivers have it. */
interface Iterating {
  iterate(): Iterable<Record<string, Cell>>
}

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`
}

/** The snapshots begin together, before the slow work of reading any. */
export async function openSnapshots(paths: string[]): Promise<Snapshot[]> {
  const begun: Awaited<ReturnType<typeof begin>>[] = []
  try {
    for (const path of paths) begun.push(await begin(path))
    return begun.map(({ describe, ...snapshot }) => ({ ...snapshot, tables: describe() }))
  } catch (error) {
    for (const { close } of begun) close()
    throw error
  }
}

async function begin(path: string): Promise<Omit<Snapshot, 'tables'> & { describe(): SourceTable[] }> {
  const connection = await openChecked(path)
  const all = <Row>(text: string): Row[] => connection.prepare(text).all() as Row[]
  const version = (): number | undefined => all<{ data_version: number }>('pragma data_version')[0]?.data_version
  const primary = kyselyOn<unknown>(connection)
  connection.exec('PRAGMA query_only = ON; BEGIN')
  const firstVersion = await whenFree(version)

  function describeTable({ name }: { name: string }): SourceTable {
    const columns = all<{ name: string; pk: number }>(`pragma table_info(${quoted(name)})`)
    const key = columns.filter(({ pk }) => pk > 0).map((column) => column.name)
    return {
      name,
      columns: columns.map((column) => column.name),
      key: key.length > 0 ? key : ['rowid'],
      rowCount: all<{ count: number }>(`select count(*) as count from ${quoted(name)}`)[0]?.count ?? 0,
    }
  }

  function refuseDamage(): void {
    let state: string | undefined
    try {
      state = all<{ quick_check: string }>('pragma quick_check(1)')[0]?.quick_check
    } catch (error) {
      state = (error as Error).message
    }
    if (state !== 'ok') throw new StartupError(`${path} is damaged: ${state?.replace(/\s+/g, ' ')}. Restore a backup`)
  }

  return {
    path,
    primary,
    nowMs: SQLITE_NOW_MS,
    migrations: await readApplied(primary, 'sqlite'),
    describe() {
      refuseDamage()
      const names = `select name from sqlite_master where type = 'table' and name not glob 'sqlite_*'`
      return all<{ name: string }>(names).map(describeTable)
    },
    *rows(table, columns, where = 'true') {
      const statement = connection.prepare(`select ${columns.map(quoted)} from ${quoted(table)} where ${where}`)
      for (const row of (statement as unknown as Iterating).iterate()) yield columns.map((name) => row[name] ?? null)
    },
    end() {
      connection.exec('COMMIT')
      return version() !== firstVersion
    },
    close: () => connection.close(),
  }
}
