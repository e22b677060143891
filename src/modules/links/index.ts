import type { Module, ModuleDeps } from '../site/index.ts'
import { createClickCounting } from './clicks/index.ts'
import { CLICK_DATABASE } from './clicks/tables.ts'
import type { LinksContext } from './context.ts'
import { addSampleLinks } from './demo.ts'
import { createDomains } from './domains/index.ts'
import { mountDomains } from './domains/mount.ts'
import { createKeys } from './keys/index.ts'
import { createLimits } from './limits/index.ts'
import { hasAnyListing } from './lists/store.ts'
import { mountManagement } from './manage/index.ts'
import type { Part } from './part.ts'
import { eraseLinksData } from './privacy/erase.ts'
import { exportLinksData } from './privacy/export.ts'
import { mountQr } from './qr/index.ts'
import { createRedirects } from './redirect/index.ts'
import { createScreening, mountSafety } from './safety/index.ts'
import { createWrittenLinks, type WrittenLinks } from './safety/written-links.ts'
import { mountShares, type Shares } from './shares/index.ts'
import { mountStats } from './stats/index.ts'
import { mountTransfer, type Transfer } from './transfer/index.ts'

export { createStandingBlocks } from './safety/standing-blocks.ts'
export { linksSchema } from './schema.ts'

export interface LinksModule extends Module {
  transfer: Transfer
  offerShares: Shares['offer']
  writtenLinks: WrittenLinks
  /** Resolves once every redirect that this process has sent is in the click counts. */
  flushClicks(): Promise<void>
}

export function createLinks(deps: ModuleDeps): LinksModule {
  const { platform } = deps
  const domains = createDomains(deps)
  const services = {
    keys: createKeys(deps),
    domains,
    limits: createLimits(deps),
    screening: createScreening(deps, domains),
    clicks: createClickCounting(deps),
  }
  const redirects = createRedirects(deps, services.clicks, domains)
  const links: LinksContext = {
    ...services,
    db: platform.db.tables(),
    clickDb: platform.sideDb(CLICK_DATABASE).tables(),
    clock: platform.clock,
    jobs: platform.jobs,
    announce: redirects.announce,
    newId: platform.newId,
    publicUrl: platform.publicUrl,
  }
  deps.personalData.register('links', {
    exportFiles: async (user) => exportLinksData(links, user),
    hide: (tx, { id }) => redirects.announceDeparture(tx, id),
    erase: ({ id }, { signal }) => eraseLinksData(links, deps.directory, id, signal),
  })
  const transfer = mountTransfer(links, deps)
  const shares = mountShares(links, deps)
  const mounted = [mountManagement, mountStats, mountQr, mountSafety, mountDomains].map((mount) => mount(links, deps))
  const parts: Part[] = [...Object.values(services), redirects, transfer, shares, ...mounted]

  return {
    transfer,
    offerShares: shares.offer,
    writtenLinks: createWrittenLinks(links),
    async routes(api) {
      for (const part of parts) await part.routes?.(api)
    },
    rootRoutes(server) {
      for (const part of parts) part.rootRoutes?.(server)
    },
    start: async () => void (await Promise.all(parts.map((part) => part.start?.()))),
    stop: async () => void (await Promise.all(parts.map((part) => part.stop?.()))),
    flushClicks: services.clicks.recorder.flush,
    hasContent: () => hasAnyListing(links.db.primary),
    addDemo: (cast) => addSampleLinks(links, cast),
  }
}
