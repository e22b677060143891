import { type Clock, SECOND_MS } from '../../../platform/clock.ts'
import type { Database } from '../../../platform/db/database.ts'
import { firstIdAt } from '../../../platform/ids.ts'
import { createPoller, type Poller } from '../../../platform/poller.ts'
import type { Logger } from '../../../platform/telemetry/logger.ts'
import { findWaiting } from './store.ts'
import { type ClickTables, STEPS } from './tables.ts'

/** A live process has counted its own batches by then. */
const LEFT_OVER_AFTER_MS = 6 * SECOND_MS

export interface LeftoverDeps {
  db: Database<ClickTables>
  clock: Clock
  log: Logger
  count(): void
}

/** Calls `count` when batches wait that a killed process had stored, so that its clicks show as soon as any others. */
export function watchLeftovers({ db, clock, log, count }: LeftoverDeps): Record<'start' | 'stop', () => Promise<void>> {
  let poller: Poller | undefined

  async function look(): Promise<void> {
    const [oldest] = await findWaiting(db.primary, STEPS.totals, STEPS.done, 1)
    if (oldest !== undefined && oldest.id < firstIdAt(clock.now() - LEFT_OVER_AFTER_MS)) count()
  }

  return {
    start() {
      poller = createPoller(SECOND_MS, look, log, 'look for uncounted clicks')
      return poller.now()
    },
    stop: async () => poller?.stop(),
  }
}
