import { HOUR_MS, MINUTE_MS } from '../../../../platform/clock.ts'
import { defineJob, Postponement } from '../../../../platform/jobs/job.ts'
import type { Platform } from '../../../../platform/platform.ts'

/** Beyond this, as in an import, what was let through waits for the next re-scan. */
const MAX_DEFERRED_PER_HOUR = 1000

export const askAgain = defineJob<{ urls: string[]; sinceMs: number }>('links.ask-again', { priority: 'low' })

/** Gives the function that notes targets which were let through while Safe Browsing was down. */
export function createAskLater({ db, jobs, clock }: Platform): (urls: string[]) => Promise<void> {
  let deferred = { hour: 0, count: 0 }
  return async (urls) => {
    const sinceMs = clock.now()
    const hour = Math.floor(sinceMs / HOUR_MS)
    if (hour !== deferred.hour) deferred = { hour, count: 0 }
    if (++deferred.count > MAX_DEFERRED_PER_HOUR) return
    await db.transaction((tx) => jobs.enqueue(tx, askAgain, { urls, sinceMs }))
  }
}

type Waiter = Pick<Platform, 'clock'> & { settings: { rescanHours: number } }

/** Postpones the running job. Once a later re-scan covers its work it returns, so a long outage piles nothing up. */
export function waitForSafeBrowsing({ clock, settings }: Waiter, sinceMs: number): void {
  if (clock.now() < sinceMs + settings.rescanHours * HOUR_MS) {
    throw new Postponement('Safe Browsing is down', MINUTE_MS)
  }
}
