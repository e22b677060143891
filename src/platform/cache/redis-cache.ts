import type { Redis } from 'ioredis'
import type { Cache } from './cache.ts'

export function createRedisCache(client: Redis, prefix: string): Cache {
  return {
    get: async (key) => (await client.get(prefix + key)) ?? undefined,
    set: async (key, value, ttlMs) => void (await client.set(prefix + key, value, 'PX', Math.ceil(ttlMs))),
    setIfAbsent: async (key, value, ttlMs) =>
      (await client.set(prefix + key, value, 'PX', Math.ceil(ttlMs), 'NX')) === 'OK',
    delete: async (key) => void (await client.del(prefix + key)),
  }
}
