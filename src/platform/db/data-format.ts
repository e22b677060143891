import { sql } from 'kysely'
import compareVersions from 'semver/functions/compare.js'
import { VERSION } from '../package.ts'
import { StartupError } from '../startup-error.ts'
import type { Sql } from './database.ts'

/** Each applied migration records the oldest version that can work with its result. The newest of those decides. */
export async function refuseNewerData<Tables>(db: Sql<Tables>): Promise<void> {
  const { rows } = await sql<{ oldest_version: string }>`select distinct oldest_version from schema_migrations`.execute(
    db,
  )
  const needed = rows
    .map((row) => row.oldest_version)
    .sort(compareVersions)
    .at(-1)
  if (needed !== undefined && compareVersions(needed, VERSION) > 0) {
    throw new StartupError(
      `This data needs Tokiba ${needed} or later, and this is ${VERSION}. Nothing was changed. Upgrade, or restore a backup`,
    )
  }
}
