import { Outage } from '../../../platform/outage.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { ClickCounting } from '../clicks/index.ts'
import type { Domains } from '../domains/index.ts'
import { registerMetrics } from '../metrics.ts'
import type { Part } from '../part.ts'
import { createReportForm } from '../safety/report-form.ts'
import { findLink } from '../store.ts'
import type { LinkTables } from '../tables.ts'
import { type Announcer, connectChanges } from './changes.ts'
import { takeClick } from './click-limit.ts'
import { OUTCOMES, type RedirectContext } from './context.ts'
import { toDecision } from './decision.ts'
import { createDecisionCache } from './decision-cache.ts'
import { createMissLimit } from './misses.ts'
import { createPasswordCheck } from './password.ts'
import { redirectRoutes } from './route.ts'

export interface Redirects extends Part {
  announce: Announcer
}

export function createRedirects(deps: ModuleDeps, clicks: ClickCounting, domains: Domains): Redirects {
  const { platform } = deps
  const { clock, log, cache } = platform
  const db = platform.db.tables<LinkTables>()
  const onError = (error: unknown): void => {
    if (!(error instanceof Outage)) log.warn({ err: error }, 'the shared cache of links failed')
  }
  const decisions = createDecisionCache({
    cache,
    clock,
    read: (from, address) => findLink(db[from], address).then((row) => row && toDecision(row)),
    onError,
  })
  const announce = connectChanges(platform, decisions, onError)
  const context: RedirectContext = {
    decisions,
    clicks,
    domains,
    clock,
    outcomes: { ...OUTCOMES },
    limitMisses: createMissLimit(platform),
    checkPassword: createPasswordCheck(db, platform.rateLimit),
    takeClick: (link) => takeClick(db, announce, link),
    reportForm: createReportForm(deps),
  }
  registerMetrics(platform.metrics, context)
  return { announce, rootRoutes: (server) => redirectRoutes(server, context) }
}
