import { existsSync } from 'node:fs'
import { sql } from 'kysely'
import type { DatabaseLocation } from './database.ts'
import { countMissing, type Migration } from './migrations.ts'
import { openChecked } from './open.ts'
import { kyselyOn } from './sqlite-connection.ts'

/** Says in a few words what state a database is in, and changes nothing. Throws if it cannot be used. */
export async function inspectDatabase(
  { path }: DatabaseLocation,
  byOwner: Record<string, Migration[]>,
): Promise<string> {
  if (!existsSync(path)) return 'SQLite; will be made at the first start'
  const connection = await openChecked(path)
  try {
    const db = kyselyOn<unknown>(connection)
    const [first] = (await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(db)).rows
    if (first?.quick_check !== 'ok') throw new Error(`${path} is damaged: ${first?.quick_check}. Restore a backup`)
    const missing = await countMissing(db, byOwner)
    return missing === 0
      ? 'SQLite; intact and up to date'
      : `SQLite; intact, with ${missing} migrations to run at the next start`
  } finally {
    connection.close()
  }
}
