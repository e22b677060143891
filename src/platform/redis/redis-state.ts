import { createRedisCache } from '../cache/redis-cache.ts'
import { createBroker, startBullRunner } from '../jobs/bull-runner.ts'
import { redisRateLimit } from '../limits/rate-limits.ts'
import { createRedisPools } from '../pools/redis-pools.ts'
import { createRedisBroadcast } from '../pubsub/redis-broadcast.ts'
import type { SharedState } from '../shared-state.ts'
import { createRedisSortedSets } from '../sorted-sets/redis-sorted-sets.ts'
import type { Logger } from '../telemetry/logger.ts'
import { connectPatiently, createClient, IMPATIENT } from './clients.ts'
import { connectFirst, redisError } from './connection.ts'
import { createRedisLink } from './link.ts'

/** Waiting does not mend these. */
const REFUSED_LOGIN = /WRONGPASS|NOAUTH|NOPERM/

/**
 * Every key and channel begins with `prefix`. With `mayBeAway`, a Redis that cannot be reached is waited for in the
 * background. Otherwise this throws one line that names the cause.
 */
export async function openRedisState(
  url: string,
  prefix: string,
  log: Logger,
  mayBeAway: boolean,
): Promise<SharedState> {
  const closing = new AbortController()
  const client = createClient(url, IMPATIENT, closing.signal)
  const link = createRedisLink(client, prefix, log)

  function disconnect(): void {
    link.close()
    closing.abort()
    client.disconnect()
  }

  try {
    await connectFirst(client)
    await link.open()
  } catch (cause) {
    const error = redisError(url, cause)
    if (!mayBeAway || REFUSED_LOGIN.test(String(cause))) {
      disconnect()
      throw error
    }
    link.lose(error)
  }

  const broker = createBroker(client, `${prefix}jobs:`, link.isAway)
  return {
    cache: createRedisCache(link),
    sortedSets: createRedisSortedSets(link),
    pools: createRedisPools(link),
    rateLimit: redisRateLimit(client, link, `${prefix}limits:`),
    broadcast: createRedisBroadcast(link),
    startRunner: (deps) => startBullRunner(deps, broker, connectPatiently(url, closing.signal)),
    redis: { client, connections: link.connections, isAway: link.isAway, queue: broker.queue },
    placeId: link.placeId,
    async close() {
      await broker.close()
      // Lets the last broadcasts and cache marks go out.
      const publisher = link.connections()?.publisher
      await link.run(() => Promise.all([client.ping(), publisher?.ping()])).catch(() => {})
      disconnect()
    },
  }
}
