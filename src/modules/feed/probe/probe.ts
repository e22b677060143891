import { Counter, type Registry } from 'prom-client'
import { MINUTE_MS } from '../../../platform/clock.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { Platform } from '../../../platform/platform.ts'
import type { Logger } from '../../../platform/telemetry/logger.ts'
import type { FeedContext } from '../context.ts'
import { addToProbeCount, deleteProbeRows, readProbeCounts } from './store.ts'
import { CHANGES, type Change, PATHS, runTrial } from './trial.ts'

const probeJob = defineJob<null>('feed.probe', { priority: 'low' })

const leakName = (change: string, path: string): string => `leaks ${change} ${path}`

/** A trial that fails is counted, not thrown: the next run is its retry. */
export async function runProbe(feed: FeedContext, log: Logger, signal: AbortSignal): Promise<void> {
  const counts = new Set(['runs'])
  for (const change of Object.keys(CHANGES) as Change[]) {
    try {
      await runTrial(feed, change, signal, (path) => {
        log.error({ change, path }, "the feed's probe was shown a hidden post")
        counts.add(leakName(change, path))
      })
    } catch (error) {
      signal.throwIfAborted()
      log.error({ err: error, change }, "the feed's probe failed")
      counts.add('failures')
    }
  }
  await feed.db.transaction(async (tx) => {
    for (const name of counts) await addToProbeCount(tx, name)
  })
  await feed.db.transaction(deleteProbeRows)
}

function registerMetrics({ db }: FeedContext, registry: Registry): void {
  for (const [name, help] of [
    ['runs', "Runs of the feed's probe, in the whole installation"],
    ['failures', 'Runs of the probe that could not finish a trial'],
  ] as const) {
    new Counter({
      name: `tokiba_feed_probe_${name}_total`,
      help,
      registers: [registry],
      async collect() {
        const counts = await readProbeCounts(db.primary)
        this.reset()
        this.inc(counts.get(name) ?? 0)
      },
    })
  }
  new Counter({
    name: 'tokiba_feed_probe_leaks_total',
    help: 'Reads that showed the probe a post which it had hidden',
    labelNames: ['change', 'path'],
    registers: [registry],
    async collect() {
      const counts = await readProbeCounts(db.primary)
      this.reset()
      for (const change of Object.keys(CHANGES)) {
        for (const path of Object.keys(PATHS)) this.inc({ change, path }, counts.get(leakName(change, path)) ?? 0)
      }
    },
  })
}

export function setUpProbe(feed: FeedContext, { settings, metrics, log }: Platform): void {
  registerMetrics(feed, metrics)
  const { probeMinutes } = settings.feed
  if (probeMinutes > 0)
    feed.jobs.schedule(probeJob, probeMinutes * MINUTE_MS, ({ signal }) => runProbe(feed, log, signal))
  // A run that waited when the probe was turned off would otherwise wait for ever.
  else feed.jobs.handle(probeJob, { run: () => feed.db.transaction(deleteProbeRows) })
}
