import { sql } from 'kysely'
import { StartupError } from '../startup-error.ts'
import type { Sql } from './database.ts'
import type { ShardedTable } from './placement.ts'

export interface Cluster {
  version: string
  isCoordinator: boolean
  /** Those that can take shards now. */
  workers: number
}

export interface Distribution {
  name: string
  key: string
  shards: number
  colocationId: number
  /** Distributing copies the rows and leaves the originals, unseen, on the coordinator. */
  hasLeftovers: boolean
}

/** Undefined when this PostgreSQL database lacks the extension. */
export async function readCluster(db: Sql<unknown>): Promise<Cluster | undefined> {
  if ((await sql`select from pg_extension where extname = 'citus'`.execute(db)).rows.length === 0) return undefined
  const { rows } = await sql<Cluster>`
    select (select extversion from pg_extension where extname = 'citus') as version,
      (select groupid = 0 from pg_dist_local_group) as "isCoordinator",
      (select count(*) from pg_dist_node
        where groupid <> 0 and noderole = 'primary' and isactive and shouldhaveshards) as workers`.execute(db)
  return rows[0]
}

/** Those of `tables` that are distributed, by name. Throws if one is distributed otherwise than it is declared. */
export async function readDistributions(db: Sql<unknown>, tables: ShardedTable[]): Promise<Map<string, Distribution>> {
  const { rows } = await sql<Distribution>`
    select relname as name, column_to_column_name(logicalrelid, partkey) as key, colocationid as "colocationId",
      (select count(*) from pg_dist_shard shard where shard.logicalrelid = pg_class.oid) as shards,
      pg_relation_size(logicalrelid) > 0
        or exists (select from pg_partition_tree(logicalrelid) where pg_relation_size(relid) > 0) as "hasLeftovers"
    from pg_dist_partition join pg_class on pg_class.oid = logicalrelid
    where partmethod = 'h' and relname = any(${tables.map(({ name }) => name)})
      and relnamespace = (select oid from pg_namespace where nspname = current_schema())`.execute(db)
  const found = new Map(rows.map((row) => [row.name, row]))
  const firstOfGroup = new Map<string, Distribution>()
  for (const { name, key, group } of tables) {
    const actual = found.get(name)
    if (!actual) continue
    const first = firstOfGroup.get(group) ?? actual
    firstOfGroup.set(group, first)
    if (actual.key !== key) throw misplaced(name, `is distributed by ${actual.key}, and must be by ${key}`)
    if (actual.colocationId !== first.colocationId) throw misplaced(name, `must be co-located with ${first.name}`)
  }
  return found
}

function misplaced(table: string, fault: string): StartupError {
  return new StartupError(
    `The table ${table} ${fault}. Run "select undistribute_table('${table}')", then "tokiba db shard"`,
  )
}
