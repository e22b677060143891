import type { Redis } from 'ioredis'
import { createRedisCache } from '../cache/redis-cache.ts'
import { addressError } from '../config/addresses.ts'
import { createBroker, startBullRunner } from '../jobs/bull-runner.ts'
import { redisRateLimit } from '../limits/rate-limits.ts'
import { createRedisPools } from '../pools/redis-pools.ts'
import { openRedisBroadcast } from '../pubsub/redis-broadcast.ts'
import type { SharedState } from '../shared-state.ts'
import { createRedisSortedSets } from '../sorted-sets/redis-sorted-sets.ts'
import { StartupError } from '../startup-error.ts'
import type { Logger } from '../telemetry/logger.ts'
import { connectRedis, IMPATIENT, PATIENT } from './connection.ts'
import { followServerRun } from './server-run.ts'

/** Every key and channel begins with `prefix`. */
export async function openRedisState(url: string, prefix: string, log: Logger): Promise<SharedState> {
  const connections: Redis[] = []
  async function connect(...how: [typeof IMPATIENT | typeof PATIENT, Logger?]): Promise<Redis> {
    const connection = await connectRedis(url, ...how)
    connections.push(connection)
    return connection
  }
  const disconnect = (): void => connections.forEach((connection) => void connection.disconnect())

  try {
    const client = await connect(IMPATIENT, log)
    // Finds a replica, or a user who may not write, now rather than in someone's request.
    await client.set(`${prefix}probe`, '', 'PX', 1)
    const subscriber = await connect(PATIENT)
    const broker = createBroker(client, `${prefix}jobs:`)
    const run = await followServerRun(client)
    const ofThisRun = (part: string) => async (): Promise<string> => `${prefix}${part}:${await run.current()}:`
    return {
      cache: createRedisCache(client, ofThisRun('cache')),
      sortedSets: createRedisSortedSets(client, ofThisRun('sets')),
      pools: createRedisPools(client, `${prefix}pools:`),
      rateLimit: redisRateLimit(client, `${prefix}limits:`),
      broadcast: await openRedisBroadcast(client, subscriber, `${prefix}broadcast`),
      startRunner: async (deps) => startBullRunner(deps, broker, await connect(PATIENT)),
      redis: { client, subscriber, queue: broker.queue },
      placeId: run.lastKnown,
      async close() {
        await broker.close()
        // Lets the last broadcasts and cache marks go out.
        await client.ping().catch(() => {})
        disconnect()
      },
    }
  } catch (error) {
    disconnect()
    throw error instanceof StartupError ? error : addressError('Redis', 'TOKIBA_REDIS_URL', url, error)
  }
}
