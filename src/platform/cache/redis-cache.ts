import type { Redis } from 'ioredis'
import type { Cache } from './cache.ts'

export function createRedisCache(client: Redis, prefix: () => Promise<string>): Cache {
  const named = async (key: string): Promise<string> => (await prefix()) + key
  return {
    get: async (key) => (await client.get(await named(key))) ?? undefined,
    set: async (key, value, ttlMs) => void (await client.set(await named(key), value, 'PX', Math.ceil(ttlMs))),
    setIfAbsent: async (key, value, ttlMs) =>
      (await client.set(await named(key), value, 'PX', Math.ceil(ttlMs), 'NX')) === 'OK',
    delete: async (key) => void (await client.del(await named(key))),
  }
}
