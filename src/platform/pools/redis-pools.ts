import type { Redis } from 'ioredis'
import { requireRedis } from '../redis/connection.ts'
import type { Pools } from './pools.ts'

export function createRedisPools(client: Redis, prefix: string): Pools {
  function redis(): Redis {
    requireRedis(client)
    return client
  }
  return (name) => ({
    take: async () => (await redis().spop(prefix + name)) ?? undefined,
    async add(members) {
      if (members.length > 0) await redis().sadd(prefix + name, members)
    },
    size: async () => redis().scard(prefix + name),
  })
}
