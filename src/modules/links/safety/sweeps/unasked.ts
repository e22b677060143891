import { MINUTE_MS } from '../../../../platform/clock.ts'
import { Postponement } from '../../../../platform/jobs/job.ts'
import { Outage } from '../../../../platform/outage.ts'
import type { Safety } from '../context.ts'
import { askAgain, waitForSafeBrowsing } from '../safe-browsing/later.ts'
import { findSweep } from './store.ts'
import { RESCAN, startSweep } from './sweeps.ts'

/** No index leads from a target to its links, so a harmful one that was let through starts a re-scan. */
export function handleUnasked(safety: Safety): void {
  const { db, jobs, links } = safety
  jobs.handle(askAgain, {
    async run({ urls, sinceMs }) {
      try {
        if (!(await links.screening.suspect(urls)).some(Boolean)) return
      } catch (error) {
        if (!(error instanceof Outage)) throw error
        return waitForSafeBrowsing(safety, sinceMs)
      }
      const last = await findSweep(db.primary, RESCAN.subject)
      // The minute is for the link to have been saved.
      if (last && last.started_at > sinceMs + MINUTE_MS) return
      if (last?.finished_at === null) throw new Postponement('A re-scan is under way', MINUTE_MS)
      await db.transaction((tx) => startSweep(safety, tx, RESCAN))
    },
  })
}
