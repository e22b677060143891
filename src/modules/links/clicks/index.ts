import { MINUTE_MS, monthStart } from '../../../platform/clock.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { Platform } from '../../../platform/platform.ts'
import { createThread, startWorker } from '../../../platform/threads/thread.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { Part } from '../part.ts'
import { createVisitors, type Visitors } from '../visitors/index.ts'
import { watchLeftovers } from './leftovers.ts'
import { type ClickRecorder, createClickRecorder } from './recorder.ts'
import { keepRawClicks } from './retention.ts'
import { CLICK_DATABASE, type ClickTables } from './tables.ts'
import type { ClickCalls, ClickWorkerData } from './worker.ts'

export interface ClickCounting extends Part {
  recorder: ClickRecorder
  visitors: Visitors
  /** The start of the oldest month whose raw clicks are kept. */
  rawKeptFrom(): number
}

const pruneClicks = defineJob<null>('links.prune-clicks', { priority: 'low' })

export function clickWorkerData({ settings, sideDb, key }: Platform): ClickWorkerData {
  return {
    location: sideDb(CLICK_DATABASE).location,
    trustedProxies: settings.trustedProxies,
    countryDatabase: settings.links.countryDatabase,
    keepsAddresses: settings.links.keepsAddresses,
    visitorKey: key('link visitors').toString('base64'),
  }
}

export function createClickCounting({ platform }: ModuleDeps): ClickCounting {
  const { clock, log, newId, settings } = platform
  const db = platform.sideDb(CLICK_DATABASE).tables<ClickTables>()
  const visitors = createVisitors(platform)
  const writer = createThread<ClickCalls>(() => startWorker('modules/links/clicks/worker', clickWorkerData(platform)))
  const proxies = { trustedProxies: settings.trustedProxies, countryHeader: settings.links.countryHeader }
  const rawKeptFrom = (): number => monthStart(clock.now(), settings.links.rawClickMonths)
  const recorder = createClickRecorder({ writer, log, proxies, newId, rawKeptFrom })
  const leftovers = watchLeftovers({ db, clock, log, count: recorder.catchUp })
  platform.jobs.schedule(pruneClicks, 10 * MINUTE_MS, ({ signal }) =>
    keepRawClicks(db, { nowMs: clock.now(), keptFromMs: rawKeptFrom() }, signal),
  )
  return {
    recorder,
    visitors,
    rawKeptFrom,
    start: () => visitors.start().then(leftovers.start),
    stop: () => Promise.all([visitors.stop(), leftovers.stop()]).then(recorder.stop),
  }
}
