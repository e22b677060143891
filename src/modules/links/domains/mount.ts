import { MINUTE_MS } from '../../../platform/clock.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { LinksContext } from '../context.ts'
import type { Part } from '../part.ts'
import type { DomainsContext } from './context.ts'
import { handleDomainLinks } from './domain-links.ts'
import { gateCustomDomains } from './gate.ts'
import { domainAdminRoutes, domainRoutes } from './routes.ts'

export function mountDomains(links: LinksContext, { platform, directory, audit }: ModuleDeps): Part {
  const { settings, rateLimit } = platform
  const lookUps = rateLimit({
    name: 'links.verify-domain',
    allowed: 60,
    windowMs: 10 * MINUTE_MS,
    message: 'This account has asked for too many DNS look-ups',
  })
  const domains: DomainsContext = { links, db: links.db.tables(), directory, audit, dns: settings.links.dns, lookUps }
  handleDomainLinks(links)
  return {
    routes(api) {
      domainRoutes(api, domains)
      domainAdminRoutes(api, domains)
    },
    rootRoutes: (server) => gateCustomDomains(server, links.domains),
  }
}
