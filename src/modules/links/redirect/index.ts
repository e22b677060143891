import { Outage } from '../../../platform/outage.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { ClickCounting } from '../clicks/index.ts'
import type { Domains } from '../domains/index.ts'
import { registerMetrics } from '../metrics.ts'
import type { Part } from '../part.ts'
import { findLink } from '../store.ts'
import type { LinkTables } from '../tables.ts'
import { type Announcer, connectChanges } from './changes.ts'
import { toDecision } from './decision.ts'
import { createDecisionCache } from './decision-cache.ts'
import { type RedirectDeps, redirectRoute } from './route.ts'

export interface Redirects extends Part {
  announce: Announcer
}

export function createRedirects({ platform }: ModuleDeps, clicks: ClickCounting, _domains: Domains): Redirects {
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
  const outcomes = { redirected: 0, unknown: 0, expired: 0, withdrawn: 0 }
  const redirects: RedirectDeps = { decisions, clicks: clicks.recorder, clock, outcomes }
  registerMetrics(platform.metrics, redirects)
  return {
    announce: connectChanges(platform, decisions, onError),
    rootRoutes: (server) => redirectRoute(server, redirects),
  }
}
