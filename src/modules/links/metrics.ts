import { Counter, Gauge, type Registry } from 'prom-client'
import { SECOND_MS } from '../../platform/clock.ts'
import type { RedirectContext } from './redirect/context.ts'

/** The redirect path only adds to plain numbers. They are read when someone asks. */
export function registerMetrics(registry: Registry, context: RedirectContext): void {
  const { outcomes, decisions, clicks, freshness, clock } = context

  function counter(name: string, help: string, label: string, read: () => Record<string, number>): void {
    new Counter({
      name,
      help,
      labelNames: [label],
      registers: [registry],
      collect() {
        this.reset()
        for (const [value, count] of Object.entries(read())) this.inc({ [label]: value }, count)
      },
    })
  }

  counter('tokiba_link_visits_total', 'Requests for short links, by their outcome', 'outcome', () => outcomes)
  counter(
    'tokiba_link_lookups_total',
    'Look-ups of keys, by the layer that answered',
    'layer',
    () => decisions.answered,
  )
  new Gauge({
    name: 'tokiba_link_cache_hit_ratio',
    help: 'Of the look-ups that have reached a cache layer since the start, the share that it answered',
    labelNames: ['layer'],
    registers: [registry],
    collect() {
      const { process, replica, shared, database } = decisions.answered
      this.set({ layer: 'process' }, process / (process + replica + shared + database || 1))
      this.set({ layer: 'shared' }, shared / (shared + database || 1))
    },
  })
  new Gauge({
    name: 'tokiba_link_changes_age_seconds',
    help: 'How long ago this process last read the changes of links from the primary',
    registers: [registry],
    collect() {
      this.set((clock.now() - freshness.confirmedAt) / SECOND_MS)
    },
  })
  counter('tokiba_link_clicks_total', 'Clicks that were stored, or dropped for lack of room', 'fate', () => {
    const { stored, dropped } = clicks.recorder.counts()
    return { stored, dropped }
  })
  new Gauge({
    name: 'tokiba_link_clicks_waiting',
    help: 'Clicks that are only in memory',
    registers: [registry],
    collect() {
      this.set(clicks.recorder.counts().waiting)
    },
  })
}
