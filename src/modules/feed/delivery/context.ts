import { Counter, Gauge, Histogram } from 'prom-client'
import { SECOND_MS } from '../../../platform/clock.ts'
import type { FeedSettings } from '../../../platform/config/feed-settings.ts'
import type { Platform } from '../../../platform/platform.ts'
import type { Logger } from '../../../platform/telemetry/logger.ts'
import type { FeedTables } from '../schema.ts'
import { countPulledAuthors, findOldestWaitingAt } from './senders.ts'

export interface DeliveryContext {
  policy: FeedSettings['delivery']
  log: Logger
  metrics: {
    reach: Histogram<'reach'>
    inboxWrites: Counter<'cause'>
    deliveries: Counter<'mode'>
    modeSwitches: Counter<'to'>
  }
}

export function createDeliveryContext({ settings, log, metrics, db, clock }: Platform): DeliveryContext {
  const registers = [metrics]
  const { stale } = db.tables<FeedTables>()
  new Gauge({
    name: 'tokiba_feed_oldest_undelivered_seconds',
    help: 'How long the oldest post has waited for its fan-out to end',
    registers,
    async collect() {
      const oldestAt = await findOldestWaitingAt(stale)
      this.set(oldestAt === undefined ? 0 : (clock.now() - oldestAt) / SECOND_MS)
    },
  })
  new Gauge({
    name: 'tokiba_feed_pulled_authors',
    help: 'Authors whose posts are pulled',
    registers,
    async collect() {
      this.set(await countPulledAuthors(stale, Number.MAX_SAFE_INTEGER))
    },
  })
  return {
    policy: settings.feed.delivery,
    log,
    metrics: {
      reach: new Histogram({
        name: 'tokiba_feed_delivery_seconds',
        help: 'Time from a pushed post to the first and to 95% of its active followers',
        labelNames: ['reach'],
        buckets: [0.05, 0.25, 1, 2.5, 5, 15, 60, 300],
        registers,
      }),
      inboxWrites: new Counter({
        name: 'tokiba_feed_inbox_writes_total',
        help: 'References written to inboxes',
        labelNames: ['cause'],
        registers,
      }),
      deliveries: new Counter({
        name: 'tokiba_feed_deliveries_total',
        help: 'Posts whose fan-out has ended, or that were left to be pulled',
        labelNames: ['mode'],
        registers,
      }),
      modeSwitches: new Counter({
        name: 'tokiba_feed_mode_switches_total',
        help: 'Switches of an author between push and pull',
        labelNames: ['to'],
        registers,
      }),
    },
  }
}
