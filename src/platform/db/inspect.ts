import { existsSync } from 'node:fs'
import { sql } from 'kysely'
import type { Database, DatabaseLocation, Sql } from './database.ts'
import { countMissing, type Migration } from './migrations.ts'
import { openDatabase } from './open.ts'
import { kyselyOn } from './sqlite-connection.ts'
import { openChecked, SQLITE_NOW_MS } from './sqlite-database.ts'

export type Reader<Tables = unknown> = Pick<Database<Tables>, 'primary' | 'nowMs'>

/** Reads a database and changes nothing. Undefined if it has not been made yet. Throws if it cannot be used. */
export async function readDatabase<Result, Tables = unknown>(
  location: DatabaseLocation,
  read: (db: Reader<Tables>) => Promise<Result>,
): Promise<Result | undefined> {
  if (location.engine === 'postgres') {
    const db = await openDatabase<Tables>(location, () => {})
    return read(db).finally(() => db.close())
  }
  if (!existsSync(location.path)) return undefined
  const connection = await openChecked(location.path)
  return read({ primary: kyselyOn(connection), nowMs: SQLITE_NOW_MS }).finally(() => connection.close())
}

/** Says in a few words what state a database is in. */
export async function inspectDatabase(
  location: DatabaseLocation,
  byOwner: Record<string, Migration[]>,
): Promise<string> {
  const state = await readDatabase(location, async ({ primary }) => {
    const engine =
      location.engine === 'sqlite' ? await checkSqlite(primary, location.path) : await namePostgres(primary)
    const missing = await countMissing(primary, location.engine, byOwner)
    return missing === 0 ? `${engine} and up to date` : `${engine}, with ${missing} migrations to run at the next start`
  })
  return state ?? 'SQLite; will be made at the first start'
}

async function checkSqlite(db: Sql<unknown>, path: string): Promise<string> {
  const [first] = (await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(db)).rows
  if (first?.quick_check !== 'ok') throw new Error(`${path} is damaged: ${first?.quick_check}. Restore a backup`)
  return 'SQLite; intact'
}

async function namePostgres(db: Sql<unknown>): Promise<string> {
  const [first] = (await sql<{ server_version: string }>`show server_version`.execute(db)).rows
  return `PostgreSQL ${first?.server_version.split(' ')[0]}; reachable`
}
