import { startRedis } from './redis.ts'
import { startRedisCluster } from './redis-cluster.ts'
import { startSentinel } from './redis-sentinel.ts'

/** Long enough that a loaded machine causes no failover. */
const CALM_MS = 60_000

/** What stands in for one plain Redis in the projects of `npm run test:redis`, by their names. */
export const REDIS_FORMS = {
  'redis-sentinel': ['redis-server', () => startSentinel({ downAfterMs: CALM_MS })],
  'redis-cluster': ['redis-server', () => startRedisCluster({ hasReplicas: false, nodeTimeoutMs: CALM_MS })],
  valkey: ['valkey-server', () => startRedis({ program: 'valkey-server' })],
}
