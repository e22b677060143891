import type { Queue } from 'bullmq'
import type { Redis } from 'ioredis'
import { type Cache, createMemoryCache } from './cache/cache.ts'
import type { Clock } from './clock.ts'
import { startLeaseRunner } from './jobs/lease-runner.ts'
import type { Runner, RunnerDeps } from './jobs/running-jobs.ts'
import { type DefineRateLimit, memoryRateLimit } from './limits/rate-limits.ts'
import { createMemoryPools, type Pools } from './pools/pools.ts'
import type { Broadcast } from './pubsub/pubsub.ts'
import type { RedisClient } from './redis/clients.ts'
import { createMemorySortedSets } from './sorted-sets/memory-sorted-sets.ts'
import type { SortedSets } from './sorted-sets/sorted-sets.ts'

export interface RedisParts {
  client: RedisClient
  /** Those that carry broadcasts. Undefined while Redis is away. */
  connections(): { publisher: Redis; subscriber: Redis } | undefined
  isAway(): boolean
  queue(name: string): Queue
}

/** All that lives in Redis when there is one, and otherwise in the one process. Any of it may be lost. */
export interface SharedState {
  cache: Cache
  sortedSets: SortedSets
  pools: Pools
  rateLimit: DefineRateLimit
  broadcast: Broadcast | undefined
  startRunner(deps: RunnerDeps): Promise<Runner>
  redis: RedisParts | undefined
  /** Equal in processes that share this state. Empty while it is away. */
  placeId(): string
  close(): Promise<void>
}

export function createMemoryState(clock: Clock): SharedState {
  return {
    cache: createMemoryCache(clock),
    sortedSets: createMemorySortedSets(clock),
    pools: createMemoryPools(),
    rateLimit: memoryRateLimit,
    broadcast: undefined,
    startRunner: startLeaseRunner,
    redis: undefined,
    placeId: () => 'memory',
    close: async () => {},
  }
}
