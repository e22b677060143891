import { MINUTE_MS } from '../../../platform/clock.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import { createThread, startWorker } from '../../../platform/threads/thread.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { Part } from '../part.ts'
import { watchLeftovers } from './leftovers.ts'
import { type ClickRecorder, createClickRecorder } from './recorder.ts'
import { pruneRawClicks } from './retention.ts'
import { CLICK_DATABASE, type ClickTables } from './tables.ts'
import type { ClickCalls } from './worker.ts'

export interface ClickCounting extends Part {
  recorder: ClickRecorder
}

const pruneClicks = defineJob<null>('links.prune-clicks', { priority: 'low' })

export function createClickCounting({ platform }: ModuleDeps): ClickCounting {
  const { clock, log, newId } = platform
  const db = platform.sideDb(CLICK_DATABASE).tables<ClickTables>()
  const writer = createThread<ClickCalls>(() => startWorker('modules/links/clicks/worker', db.location))
  const recorder = createClickRecorder({ writer, log, newId })
  const leftovers = watchLeftovers({ db, clock, log, count: recorder.catchUp })
  platform.jobs.schedule(pruneClicks, 10 * MINUTE_MS, ({ signal }) => pruneRawClicks(db, clock.now(), signal))
  return { recorder, start: leftovers.start, stop: () => leftovers.stop().then(recorder.stop) }
}
