import type { ModuleDeps } from '../../site/index.ts'
import { createDomains } from '../domains/index.ts'
import { createScreening } from './screening.ts'
import { createWrittenLinks, type WrittenLinks } from './written-links.ts'

/**
 * The checks of written links for a site whose links are off, so that turning them off lifts no block. They only read:
 * Safe Browsing is not asked, since its outage leaves a job that nothing would run.
 */
export function createStandingBlocks(deps: ModuleDeps): WrittenLinks {
  const { db, publicUrl } = deps.platform
  const domains = createDomains(deps)
  const { blockedAmong } = createScreening(deps, domains)
  const screening = {
    blockedAmong,
    suspectNew: async () => [],
  }
  const { check, findBlocked } = createWrittenLinks({ db: db.tables(), publicUrl, domains, screening })
  return {
    check: (field, urls) => domains.refresh().then(() => check(field, urls)),
    findBlocked: (urls) => domains.refresh().then(() => findBlocked(urls)),
  }
}
