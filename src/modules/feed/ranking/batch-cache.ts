import { LRUCache } from 'lru-cache'

/** A bounded cache in this process, for what may lag. Never for permission. */
export interface BatchCache<Value> {
  /** One value for each item. `load` is called at most once, with the items whose keys are missing, each once. */
  read<Item>(
    items: Item[],
    keyOf: (item: Item) => string,
    load: (missing: Item[]) => Promise<Map<string, Value>>,
  ): Promise<Value[]>
  clear(): void
}

export interface BatchCacheOptions<Value> {
  entries: number
  ttlMs(key: string): number
  /** For a key that `load` leaves out. */
  absent: Value
  now(): number
  count(hits: number, misses: number): void
}

export function createBatchCache<Value>({
  entries,
  ttlMs,
  absent,
  now,
  count,
}: BatchCacheOptions<Value>): BatchCache<Value> {
  // `maxSize` grows with use, where `max` would take all its room at once.
  const cache = new LRUCache<string, { value: Value; expiresAt: number }>({
    maxSize: entries,
    sizeCalculation: () => 1,
  })
  return {
    async read(items, keyOf, load) {
      const nowMs = now()
      const missing = new Map<string, (typeof items)[number]>()
      const known = items.map((item) => {
        const entry = cache.get(keyOf(item))
        if (entry && entry.expiresAt > nowMs) return entry
        missing.set(keyOf(item), item)
        return undefined
      })
      count(items.length - missing.size, missing.size)
      const loaded = missing.size > 0 ? await load([...missing.values()]) : undefined
      for (const key of missing.keys())
        cache.set(key, { value: loaded?.get(key) ?? absent, expiresAt: nowMs + ttlMs(key) })
      return items.map((item, at) => known[at]?.value ?? loaded?.get(keyOf(item)) ?? absent)
    },
    clear: () => cache.clear(),
  }
}
