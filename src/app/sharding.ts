import type { Settings } from '../platform/config/settings.ts'
import { readCluster, readDistributions } from '../platform/db/citus-catalog.ts'
import type { Sql } from '../platform/db/database.ts'
import { readDatabase } from '../platform/db/inspect.ts'
import { shardedTables } from '../platform/db/placement.ts'
import { databaseLocation, placementPlan } from '../platform/platform.ts'
import { schemasFor } from './app.ts'

/** Every table, of every module, whether it is on or off. */
export const PLACEMENTS = placementPlan(schemasFor([]))
export const SHARDED_TABLES = shardedTables(PLACEMENTS)

interface ShardingCheck {
  name: 'sharding'
  status: 'ok' | 'warning' | 'failed'
  detail: string
}

/** For `doctor`. Nothing without Citus, or when the database cannot be opened, which its own check reports. */
export async function checkSharding(settings: Settings): Promise<ShardingCheck[]> {
  const location = databaseLocation(settings)
  if (location.engine !== 'postgres') return []
  const check = await readDatabase(location, ({ primary }) =>
    describeSharding(primary).catch((error: Error) => ({ status: 'failed' as const, detail: error.message })),
  ).catch(() => undefined)
  return check ? [{ name: 'sharding', ...check }] : []
}

async function describeSharding(db: Sql<unknown>): Promise<Omit<ShardingCheck, 'name'> | undefined> {
  const cluster = await readCluster(db)
  if (!cluster) return undefined
  const distributed = await readDistributions(db, SHARDED_TABLES)
  const pending = SHARDED_TABLES.map(({ name }) => name).filter((name) => !distributed.has(name))
  const citus = `Citus ${cluster.version} with ${cluster.workers} ${cluster.workers === 1 ? 'worker' : 'workers'}`
  return pending.length === 0
    ? { status: 'ok', detail: `${citus}; all ${distributed.size} large tables are distributed` }
    : { status: 'warning', detail: `${citus}; not yet distributed: ${pending.join(', ')}. Run "tokiba db shard"` }
}
