import type { Cache } from '../../../platform/cache/cache.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import type { RateLimit } from '../../../platform/limits/rate-limits.ts'
import type { Platform } from '../../../platform/platform.ts'
import type { Logger } from '../../../platform/telemetry/logger.ts'
import { createRankingCaches, type RankingCaches } from '../ranking/caches.ts'
import { createImpressionLog, type ImpressionLog } from '../ranking/impressions.ts'
import { type Ranker, standardRanker } from '../ranking/ranker.ts'
import { type ReadingMetrics, registerReadingMetrics } from './metrics.ts'

/** The stages that a read can go without. */
const DEADLINES_MS = {
  own: 1000,
  pulled: 1000,
  inbox: 1000,
  past_inbox: 2000,
  history: 500,
  popular: 500,
  network: 500,
  features: 500,
  ranker: 500,
  sessions: 1000,
  delivery: 500,
}
export type OptionalStage = keyof typeof DEADLINES_MS

export interface ReadingLimits {
  /** Entries of a feed session, and candidates from each followed source. */
  session: number
  /** Recommendations beside a full feed. */
  recommended: number
  /** A feed with fewer followed posts is filled up to this length. */
  fillTo: number
  /** Calls of one stage that may be under way in a process. */
  concurrency: number
  deadlinesMs: Record<OptionalStage, number>
}

/** What the reads of one process share. None of it decides who may see what. */
export interface Reading {
  ranker: Ranker
  limits: ReadingLimits
  /** Holds the feed sessions. */
  cache: Cache
  caches: RankingCaches
  impressions: ImpressionLog
  metrics: ReadingMetrics
  log: Logger
  dismissLimit: RateLimit
  stages: Map<OptionalStage, { running: number; quietUntil: number }>
  queue: { isLagging: boolean; knownUntil: number }
}

export function createReading(platform: Platform): Reading {
  const { clock, log } = platform
  const metrics = registerReadingMetrics(platform.metrics)
  return {
    ranker: standardRanker,
    limits: { session: 500, recommended: 20, fillTo: 100, concurrency: 500, deadlinesMs: { ...DEADLINES_MS } },
    cache: platform.cache,
    caches: createRankingCaches(clock, (cache) => (hits, misses) => metrics.countCache(cache, hits, misses)),
    impressions: createImpressionLog(platform.db.tables(), log, (outcome, pages) =>
      metrics.impressions.inc({ outcome }, pages),
    ),
    metrics,
    log,
    dismissLimit: platform.rateLimit({
      name: 'feed.dismissals',
      allowed: 300,
      windowMs: 10 * MINUTE_MS,
      message: 'Too many posts marked as not interesting',
    }),
    stages: new Map(),
    queue: { isLagging: false, knownUntil: 0 },
  }
}
