import { type Clock, SECOND_MS } from '../../../platform/clock.ts'
import type { Database } from '../../../platform/db/database.ts'
import { firstIdAt } from '../../../platform/ids.ts'
import { createPoller, type Poller } from '../../../platform/poller.ts'
import type { Logger } from '../../../platform/telemetry/logger.ts'
import { findWaiting } from './store.ts'
import { type ClickTables, STEPS } from './tables.ts'

/** A live process has counted its own batches by then. */
const TOTALS_AFTER_MS = 6 * SECOND_MS
const PERIODS_AFTER_MS = 70 * SECOND_MS

export interface LeftoverDeps {
  db: Database<ClickTables>
  clock: Clock
  log: Logger
  count(): void
}

/** Calls `count` when batches wait that a killed process had stored, so that its clicks show as soon as any others. */
export function watchLeftovers({ db, clock, log, count }: LeftoverDeps): Record<'start' | 'stop', () => Promise<void>> {
  let poller: Poller | undefined

  async function hasWaited(beforeStep: number, ageMs: number): Promise<boolean> {
    const [oldest] = await findWaiting(db.primary, STEPS.totals, beforeStep, 1)
    return oldest !== undefined && oldest.id < firstIdAt(clock.now() - ageMs)
  }

  async function look(): Promise<void> {
    if ((await hasWaited(STEPS.firstPart, TOTALS_AFTER_MS)) || (await hasWaited(STEPS.done, PERIODS_AFTER_MS))) count()
  }

  return {
    start() {
      poller = createPoller(SECOND_MS, look, log, 'look for uncounted clicks')
      return poller.now()
    },
    stop: async () => poller?.stop(),
  }
}
