import { MINUTE_MS } from '../../../platform/clock.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import { Outage } from '../../../platform/outage.ts'
import type { ModuleDeps } from '../../site/index.ts'
import { createFollower } from '../changes/follow.ts'
import { createFreshness } from '../changes/freshness.ts'
import { MAX_REPLICA_LAG_MS, sweepChanges } from '../changes/sweep.ts'
import type { ClickCounting } from '../clicks/index.ts'
import type { Domains } from '../domains/index.ts'
import { registerMetrics } from '../metrics.ts'
import type { Part } from '../part.ts'
import { createReportForm } from '../safety/report-form.ts'
import { findLink } from '../store.ts'
import type { LinkTables } from '../tables.ts'
import { type Announcer, createAnnouncer } from './announce.ts'
import { takeClick } from './click-limit.ts'
import { OUTCOMES, type RedirectContext } from './context.ts'
import { toDecision } from './decision.ts'
import { createDecisionCache } from './decision-cache.ts'
import { createDepartures, type Departures } from './departures.ts'
import { createMissLimit } from './misses.ts'
import { createPasswordCheck } from './password.ts'
import { redirectRoutes } from './route.ts'
import { createSharedDecisions } from './shared-decisions.ts'

export interface Redirects extends Part {
  announce: Announcer
  announceDeparture: Departures['announce']
}

const sweep = defineJob<null>('links.sweep-changes')

export function createRedirects(deps: ModuleDeps, clicks: ClickCounting, domains: Domains): Redirects {
  const { platform } = deps
  const { clock, log, cache, settings } = platform
  const db = platform.db.tables<LinkTables>()
  const onError = (error: unknown): void => {
    if (!(error instanceof Outage)) log.warn({ err: error }, 'the shared cache of links failed')
  }
  const shared = createSharedDecisions(cache, clock, onError)
  const freshness = createFreshness(clock, settings.links.outageMs)
  const decisions = createDecisionCache({
    shared,
    clock,
    freshness,
    hasReplica: () => db.hasReplica(),
    read: (from, address) =>
      findLink(from === 'replica' ? db.within(MAX_REPLICA_LAG_MS) : db.primary, address).then(
        (row) => row && toDecision(row),
      ),
  })
  const { recent } = decisions
  const { settle, start, stop } = createFollower({
    db: db.tables(),
    recent,
    freshness,
    log,
    refreshDomains: domains.refresh,
  })
  platform.jobs.schedule(sweep, MINUTE_MS, ({ signal }) => sweepChanges(db.tables(), shared.remove, signal))
  const announce = createAnnouncer(platform, decisions, (name) => void shared.remove(name).catch(onError))
  const departures = createDepartures(platform, domains)
  const context: RedirectContext = {
    decisions: departures.guard(decisions),
    freshness,
    settle,
    clicks,
    domains,
    clock,
    publicUrl: platform.publicUrl,
    outcomes: { ...OUTCOMES },
    limitMisses: createMissLimit(platform),
    checkPassword: createPasswordCheck(db, platform.rateLimit),
    takeClick: (link) => takeClick(db, announce, link),
    reportForm: createReportForm(deps),
  }
  registerMetrics(platform.metrics, context)
  return {
    announce,
    announceDeparture: departures.announce,
    start,
    stop,
    rootRoutes: (server) => redirectRoutes(server, context),
  }
}
