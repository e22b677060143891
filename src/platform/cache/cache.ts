import { LRUCache } from 'lru-cache'
import type { Clock } from '../clock.ts'

/** Text that all processes share. Any entry may be lost at any time. Keys begin with their module: `links:…`. */
export interface Cache {
  get(key: string): Promise<string | undefined>
  set(key: string, value: string, ttlMs: number): Promise<void>
  /** For filling after a miss: it cannot overwrite what a change stored meanwhile. True if it was stored. */
  setIfAbsent(key: string, value: string, ttlMs: number): Promise<boolean>
  delete(key: string): Promise<void>
}

const MAX_BYTES = 128 * 1024 * 1024
const ENTRY_OVERHEAD_BYTES = 100

export function createMemoryCache(clock: Clock, maxBytes: number = MAX_BYTES): Cache {
  const entries = new LRUCache<string, { value: string; expiresAt: number }>({
    maxSize: maxBytes,
    sizeCalculation: ({ value }, key) => 2 * (key.length + value.length) + ENTRY_OVERHEAD_BYTES,
  })

  function read(key: string): string | undefined {
    const entry = entries.get(key)
    return entry && entry.expiresAt > clock.now() ? entry.value : undefined
  }

  function write(key: string, value: string, ttlMs: number): void {
    entries.set(key, { value, expiresAt: clock.now() + ttlMs })
  }

  return {
    get: async (key) => read(key),
    set: async (key, value, ttlMs) => write(key, value, ttlMs),
    async setIfAbsent(key, value, ttlMs) {
      if (read(key) !== undefined) return false
      write(key, value, ttlMs)
      return true
    },
    delete: async (key) => void entries.delete(key),
  }
}
