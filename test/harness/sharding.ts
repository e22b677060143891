import { expect } from 'vitest'
import { schemasFor } from '../../src/app/app.ts'
import { SHARDED_TABLES } from '../../src/app/sharding.ts'
import { migrate } from '../../src/platform/db/migrations.ts'
import { openDatabase } from '../../src/platform/db/open.ts'
import { shardTables } from '../../src/platform/db/shard-tables.ts'
import { migrationPlan } from '../../src/platform/platform.ts'
import { runSql } from './services/postgres.ts'

/** Runs every module's migrations at this PostgreSQL address. The caller closes the database. */
export async function openMigrated(url) {
  const db = await openDatabase({ engine: 'postgres', url, connections: 2 }, console.error)
  for (const byOwner of migrationPlan(schemasFor([])).values()) await migrate(db, byOwner, Date.now())
  return db
}

/** What Citus itself says of each distributed table, by name: `{key, shards, nodes, colocation}`. */
export async function readShards(url) {
  const rows = await runSql(
    url,
    `select relname, column_to_column_name(logicalrelid, partkey) as key, count(*)::int as shards,
      count(distinct groupid) filter (where groupid <> 0)::int as nodes, colocationid as colocation
    from pg_dist_partition join pg_class on oid = logicalrelid
      join pg_dist_shard using (logicalrelid) join pg_dist_placement using (shardid)
    where relnamespace = current_schema()::regnamespace and not relispartition group by 1, 2, 5`,
  )
  return Object.fromEntries(rows.map(({ relname, ...rest }) => [relname, rest]))
}

/** Migrates and distributes as the command does. Two shards on two workers are the fewest that a query can span. */
export async function shardInstallation(url) {
  const db = await openMigrated(url)
  await shardTables(db, SHARDED_TABLES, { shardCount: 2 }).finally(() => db.close())
  expect(await readShards(url), 'every large table must be on two workers').toMatchObject(
    Object.fromEntries(SHARDED_TABLES.map(({ name, key }) => [name, { key, nodes: 2 }])),
  )
}
