import type { ModuleDeps } from '../../site/index.ts'
import type { LinksContext } from '../context.ts'
import type { Part } from '../part.ts'
import { adminRoutes } from './admin-routes.ts'
import { safetyOf } from './context.ts'
import { findByRefs, refIn, subjectOf } from './refs.ts'
import { LINK_REPORT, toReportedThing } from './reporting.ts'
import { safetyRoutes } from './routes.ts'
import { watchSpikes } from './spikes.ts'
import { handleFallbackSweeps } from './sweeps/fallbacks.ts'
import { handleSweeps } from './sweeps/sweeps.ts'
import { handleUnasked } from './sweeps/unasked.ts'
import { takeDownLink } from './take-downs/by-admin.ts'
import { handleRechecks } from './take-downs/recheck.ts'
import { scheduleReviews } from './take-downs/review.ts'

export { createScreening } from './screening.ts'

export function mountSafety(links: LinksContext, deps: ModuleDeps): Part {
  const safety = safetyOf(links, deps)
  deps.reports.register(LINK_REPORT, {
    async describe(subjects) {
      const rows = await findByRefs(links.db.primary, subjects.map(refIn))
      return new Map(rows.map((row) => [subjectOf(row), toReportedThing(row, links.publicUrl())]))
    },
    takeDown: (tx, subject, admin, reason) => takeDownLink(safety, tx.tables(), refIn(subject), admin, reason),
  })
  handleSweeps(safety)
  handleFallbackSweeps(safety)
  handleRechecks(safety)
  handleUnasked(safety)
  scheduleReviews(safety)
  watchSpikes(safety)
  return {
    routes(api) {
      safetyRoutes(api, safety, deps)
      adminRoutes(api, safety)
    },
  }
}
