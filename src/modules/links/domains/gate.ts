import type { Api } from '../../../platform/http/api.ts'
import { sendDeadEnd } from '../pages/dead-end.ts'
import { leaveSiteUnnamed } from '../pages/page.ts'
import type { Routing } from './routing.ts'

/** The route of short links, and what browsers and crawlers ask of every host. */
const OPEN_ROUTES = ['/*', '/robots.txt', '/favicon.ico']

/**
 * Keeps the app, the API and the metrics off custom domains. Whoever holds such a name can point it elsewhere at any
 * time, so nobody may come to log in under it. It goes by the matched route, which no spelling of a path gets past.
 */
export function gateCustomDomains(server: Api, routing: Pick<Routing, 'route'>): void {
  server.addHook('onRequest', (request, reply, done) => {
    const route = routing.route(request.host)
    if (!route?.isVerified || route.isSite) return done()
    leaveSiteUnnamed(request)
    const matched = request.routeOptions.url ?? ''
    if (OPEN_ROUTES.includes(matched)) return done()
    const target = matched === '/' && (route.rootUrl ?? route.notFoundUrl)
    if (target) void reply.header('cache-control', 'no-store').redirect(target)
    else sendDeadEnd(request, reply, 'unknown')
  })
}
