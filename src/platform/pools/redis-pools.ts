import { DAY_MS } from '../clock.ts'
import type { Keyspace } from '../redis/link.ts'
import type { Pools } from './pools.ts'

/** So that the pool of a generation that has ended does not stay for ever. */
const TTL_MS = 7 * DAY_MS

export function createRedisPools({ run }: Keyspace): Pools {
  return (name) => {
    const named = (prefix: string): string => `${prefix}pools:${name}`
    return {
      take: async () => (await run((redis, prefix) => redis.spop(named(prefix)))) ?? undefined,
      async add(members) {
        if (members.length === 0) return
        await run((redis, prefix) =>
          Promise.all([redis.sadd(named(prefix), members), redis.pexpire(named(prefix), TTL_MS)]),
        )
      },
      size: () => run((redis, prefix) => redis.scard(named(prefix))),
    }
  }
}
