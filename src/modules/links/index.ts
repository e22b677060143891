import { MINUTE_MS } from '../../platform/clock.ts'
import { defineJob } from '../../platform/jobs/job.ts'
import { Outage } from '../../platform/outage.ts'
import type { ModuleSchema } from '../../platform/platform.ts'
import { createThread, startWorker } from '../../platform/threads/thread.ts'
import type { Module, ModuleDeps } from '../site/index.ts'
import { watchLeftovers } from './clicks/leftovers.ts'
import { createClickRecorder } from './clicks/recorder.ts'
import { pruneRawClicks } from './clicks/retention.ts'
import { CLICK_DATABASE, type ClickTables, clickMigrations, clickPlacements } from './clicks/tables.ts'
import type { LinksContext } from './context.ts'
import { addSampleLinks } from './demo.ts'
import { randomKey } from './keys/keys.ts'
import { createCreationLimit } from './manage/creation-limit.ts'
import { linkRoutes } from './manage/routes.ts'
import { registerMetrics } from './metrics.ts'
import { connectChanges } from './redirect/changes.ts'
import { toDecision } from './redirect/decision.ts'
import { createDecisionCache } from './redirect/decision-cache.ts'
import { type RedirectDeps, redirectRoute } from './redirect/route.ts'
import { findLink, hasAnyListing } from './store.ts'
import { type LinkTables, migrations, placements } from './tables.ts'

export const linksSchema: ModuleSchema = {
  name: 'links',
  migrations,
  sideMigrations: { [CLICK_DATABASE]: clickMigrations },
  placements: { ...placements, ...clickPlacements },
}

export interface LinksModule extends Module {
  /** Resolves once every redirect that this process has sent is in the click counts. */
  flushClicks(): Promise<void>
}

const pruneClicks = defineJob<null>('links.prune-clicks', { priority: 'low' })

export function createLinks({ platform }: ModuleDeps): LinksModule {
  const { clock, log, newId } = platform
  const db = platform.db.tables<LinkTables>()
  const clickDb = platform.sideDb(CLICK_DATABASE).tables<ClickTables>()
  const onCacheError = (error: unknown): void => {
    if (!(error instanceof Outage)) log.warn({ err: error }, 'the shared cache of links failed')
  }

  const decisions = createDecisionCache({
    cache: platform.cache,
    clock,
    read: (from, address) => findLink(db[from], address).then((row) => row && toDecision(row)),
    onError: onCacheError,
  })
  const clicks = createClickRecorder({
    writer: createThread(() => startWorker('modules/links/clicks/worker', clickDb.location)),
    log,
    newId,
  })
  const outcomes = { redirected: 0, unknown: 0, expired: 0, withdrawn: 0 }
  const redirects: RedirectDeps = { decisions, clicks, clock, outcomes }
  const links: LinksContext = {
    db,
    clickDb,
    clock,
    announce: connectChanges(platform, decisions, onCacheError),
    limitCreation: createCreationLimit(platform.rateLimit),
    newId,
    newKey: randomKey,
    publicUrl: platform.publicUrl,
  }

  const leftovers = watchLeftovers({ db: clickDb, clock, log, count: clicks.catchUp })

  registerMetrics(platform.metrics, redirects)
  platform.jobs.schedule(pruneClicks, 10 * MINUTE_MS, ({ signal }) => pruneRawClicks(clickDb, clock.now(), signal))

  return {
    routes: (api) => linkRoutes(api, links),
    rootRoutes: (server) => redirectRoute(server, redirects),
    start: leftovers.start,
    stop: () => leftovers.stop().then(clicks.stop),
    flushClicks: clicks.flush,
    hasContent: () => hasAnyListing(db.primary),
    addDemo: (cast) => addSampleLinks(links, cast),
  }
}
