import { Counter, Histogram, type Registry } from 'prom-client'

export interface ReadingMetrics {
  pages: Histogram<'order' | 'page'>
  stages: Histogram<'stage'>
  items: Counter<'stage'>
  degraded: Counter<'stage' | 'cause'>
  duplicates: Counter
  expiredCursors: Counter
  emptyPages: Counter<'ended'>
  impressions: Counter<'outcome'>
  countCache(cache: string, hits: number, misses: number): void
}

export function registerReadingMetrics(registry: Registry): ReadingMetrics {
  const registers = [registry]
  const counter = <Label extends string>(name: string, help: string, ...labelNames: Label[]): Counter<Label> =>
    new Counter({ name: `tokiba_feed_${name}_total`, help, labelNames, registers })
  const histogram = <Label extends string>(name: string, help: string, ...labelNames: Label[]): Histogram<Label> =>
    new Histogram({
      name: `tokiba_feed_${name}_seconds`,
      help,
      labelNames,
      buckets: [0.0005, 0.002, 0.01, 0.05, 0.2, 1],
      registers,
    })
  const lookups = counter('cache_lookups', 'Keys asked of the caches that reading uses', 'cache', 'result')
  return {
    pages: histogram('page', 'Reads of the home feed that were answered', 'order', 'page'),
    stages: histogram('stage', 'Runs of each stage of a read', 'stage'),
    items: counter('stage_items', 'What each stage of a read passed on', 'stage'),
    degraded: counter('degraded', 'Stages that a read went without', 'stage', 'cause'),
    duplicates: counter('duplicates', 'Candidates dropped because another source or an earlier page had them'),
    expiredCursors: counter('expired_cursors', 'Cursors whose feed session had expired or was lost'),
    emptyPages: counter('empty_pages', 'Pages with no post, by whether the feed ended there', 'ended'),
    impressions: counter('impression_pages', 'Pages whose impressions were written or dropped', 'outcome'),
    countCache(cache, hits, misses) {
      if (hits > 0) lookups.inc({ cache, result: 'hit' }, hits)
      if (misses > 0) lookups.inc({ cache, result: 'miss' }, misses)
    },
  }
}
