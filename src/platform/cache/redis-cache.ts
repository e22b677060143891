import type { Keyspace } from '../redis/link.ts'
import type { Cache } from './cache.ts'

export function createRedisCache({ run, change }: Keyspace): Cache {
  const named = (prefix: string, key: string): string => `${prefix}cache:${key}`
  return {
    get: async (key) => (await run((redis, prefix) => redis.get(named(prefix, key)))) ?? undefined,
    async set(key, value, ttlMs) {
      await change((redis, prefix) => redis.set(named(prefix, key), value, 'PX', Math.ceil(ttlMs)))
    },
    setIfAbsent: async (key, value, ttlMs) =>
      (await run((redis, prefix) => redis.set(named(prefix, key), value, 'PX', Math.ceil(ttlMs), 'NX'))) === 'OK',
    delete: async (key) => void (await change((redis, prefix) => redis.del(named(prefix, key)))),
  }
}
