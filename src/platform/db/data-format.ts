import { sql } from 'kysely'
import compareVersions from 'semver/functions/compare.js'
import { VERSION } from '../package.ts'
import { StartupError } from '../startup-error.ts'
import type { Engine, Sql } from './database.ts'

export interface AppliedMigration {
  owner: string
  name: string
  oldest_version: string
  applied_at: number
}

const FIND_TABLE = {
  sqlite: sql`select 1 from sqlite_master where name = 'schema_migrations'`,
  postgres: sql`select 1 from pg_tables where schemaname = current_schema() and tablename = 'schema_migrations'`,
}

export async function readApplied(db: Sql<unknown>, engine: Engine): Promise<AppliedMigration[]> {
  const table = await FIND_TABLE[engine].execute(db)
  return table.rows.length === 0 ? [] : (await sql<AppliedMigration>`select * from schema_migrations`.execute(db)).rows
}

/** Each applied migration records the oldest version that can work with its result. The newest of those decides. */
export async function refuseNewerData(db: Sql<unknown>, engine: Engine): Promise<void> {
  const needed = (await readApplied(db, engine))
    .map((row) => row.oldest_version)
    .sort(compareVersions)
    .at(-1)
  if (needed !== undefined && compareVersions(needed, VERSION) > 0) {
    throw new StartupError(
      `This data needs Tokiba ${needed} or later, and this is ${VERSION}. Nothing was changed. Upgrade, or restore a backup`,
    )
  }
}
