import type { ModuleDeps } from '../../site/index.ts'
import { type Claims, createClaims } from './claims.ts'
import { createRouting, type Routing } from './routing.ts'

export type { DomainRoute } from './routing.ts'

export interface Domains extends Claims, Routing {
  /** Whether a URL is on a verified custom domain. A mere claim to a host does not keep anyone from linking to it. */
  isOwnHost(url: URL): boolean
}

export function createDomains({ platform }: ModuleDeps): Domains {
  const routing = createRouting(platform)
  return {
    ...routing,
    ...createClaims(platform, routing),
    isOwnHost(url) {
      const route = routing.route(url.host)
      return route?.isVerified === true && !route.isSite
    },
  }
}
