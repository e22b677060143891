import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Database } from '../../../platform/db/database.ts'
import { Outage } from '../../../platform/outage.ts'
import { createPoller, type Poller } from '../../../platform/poller.ts'
import type { Logger } from '../../../platform/telemetry/logger.ts'
import type { Freshness } from './freshness.ts'
import type { RecentChanges } from './recent.ts'
import { numberChanges, readChangesAfter } from './store.ts'
import { type ChangeTables, UNNUMBERED } from './tables.ts'

const POLL_MS = 250

export interface Follower {
  /** Resolves once the caches are fresh, or the primary is found to be out of reach. It never fails. */
  settle(): Promise<void>
  start(): Promise<void>
  stop(): Promise<void>
}

export interface FollowerDeps {
  db: Database<ChangeTables>
  recent: RecentChanges
  freshness: Freshness
  log: Logger
  refreshDomains(): Promise<void>
}

/** Reads the changes from the primary, so a take-down depends on no broadcast, no Redis and no replica. */
export function createFollower({ db, recent, freshness, log, refreshDomains }: FollowerDeps): Follower {
  let poller: Poller | undefined
  let numbering: Promise<void> | undefined

  /** Whichever process sees a new change first numbers it. */
  function number(): Promise<void> {
    numbering ??= numberChanges(db).finally(() => (numbering = undefined))
    return numbering
  }

  function onError(error: unknown): void {
    if (!(error instanceof Outage)) log.warn({ err: error }, 'the changes of links could not be numbered')
  }

  async function readToEnd(): Promise<void> {
    const endReading = recent.beginReading()
    for (;;) {
      const page = await readChangesAfter(db.primary, recent.position())
      const isLast = recent.add(page)
      const hasUnnumbered = page.changes.at(-1)?.revision === UNNUMBERED
      if (isLast) {
        if (hasUnnumbered) number().catch(onError)
        return endReading()
      }
      // Only a revision moves the position on.
      await (hasUnnumbered ? number() : nextTurn())
    }
  }

  /** Waits for both even if one fails, so that readings never overlap. */
  async function read(): Promise<void> {
    for (const result of await Promise.allSettled([readToEnd(), refreshDomains()])) {
      if (result.status === 'rejected') throw result.reason
    }
  }

  return {
    settle: () => freshness.settle(async () => poller?.now()),
    start() {
      poller = createPoller(POLL_MS, () => freshness.during(read), log, 'read the changes of links')
      return poller.now()
    },
    async stop() {
      await poller?.stop()
      await numbering?.catch(() => {})
    },
  }
}
