import { type Clock, MINUTE_MS, SECOND_MS } from '../../../platform/clock.ts'
import { timeOfId } from '../../../platform/ids.ts'
import type { PostRef } from '../posts/post-ref.ts'
import { type BatchCache, createBatchCache } from './batch-cache.ts'

/** Public posts that may be recommended to anyone. */
export interface Pool {
  /** Hottest first. */
  popular: PostRef[]
  recent: PostRef[]
  /** The posts of both lists. */
  byAuthor: Map<string, PostRef[]>
  expiresAt: number
}

export interface RankingCaches {
  /** By a post's id. */
  counts: BatchCache<{ likes: number; comments: number }>
  /** By author. */
  quality: BatchCache<number>
  /** By person: whom they followed last, as ids with a space between them. */
  follows: BatchCache<string>
  pool: Pool | undefined
  poolLoad: Promise<Pool> | undefined
  clear(): void
}

export function createRankingCaches(
  clock: Clock,
  countOf: (cache: string) => (hits: number, misses: number) => void,
): RankingCaches {
  const now = (): number => clock.now()
  const caches: RankingCaches = {
    counts: createBatchCache({
      entries: 100_000,
      // The counts of a young post change fastest.
      ttlMs: (id) => Math.min(10 * SECOND_MS + Math.max(0, now() - timeOfId(id)) / 10, 10 * MINUTE_MS),
      absent: { likes: 0, comments: 0 },
      now,
      count: countOf('counts'),
    }),
    quality: createBatchCache({
      entries: 100_000,
      ttlMs: () => 10 * MINUTE_MS,
      absent: 1,
      now,
      count: countOf('quality'),
    }),
    follows: createBatchCache({
      entries: 20_000,
      ttlMs: () => 5 * MINUTE_MS,
      absent: '',
      now,
      count: countOf('follows'),
    }),
    pool: undefined,
    poolLoad: undefined,
    clear() {
      for (const cache of [caches.counts, caches.quality, caches.follows]) cache.clear()
      caches.pool = undefined
    },
  }
  return caches
}
