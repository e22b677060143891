import { Counter, Gauge, type Registry } from 'prom-client'
import type { RedirectDeps } from './redirect/route.ts'

/** The redirect path only adds to plain numbers. They are read when someone asks. */
export function registerMetrics(registry: Registry, { outcomes, decisions, clicks }: RedirectDeps): void {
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
  counter('tokiba_link_clicks_total', 'Clicks that were stored, or dropped for lack of room', 'fate', () => {
    const { stored, dropped } = clicks.counts()
    return { stored, dropped }
  })
  new Gauge({
    name: 'tokiba_link_clicks_waiting',
    help: 'Clicks that are only in memory',
    registers: [registry],
    collect() {
      this.set(clicks.counts().waiting)
    },
  })
}
