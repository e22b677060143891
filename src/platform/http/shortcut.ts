import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Api } from './api.ts'

/** Answers at once and returns true, or leaves the request untouched. */
export type Shortcut = (request: IncomingMessage, response: ServerResponse) => boolean

/**
 * Offers every request to `shortcut` before the router. No hook runs for what it answers, and so no access check: it may
 * only give what an anonymous route would give to the same request.
 */
export function addShortcut({ server, log }: Api, shortcut: Shortcut): void {
  const routers = server.listeners('request')
  server.removeAllListeners('request')
  server.on('request', (request, response) => {
    try {
      if (shortcut(request, response)) return
    } catch (error) {
      log.error({ err: error }, 'a shortcut failed')
      if (response.headersSent) return
    }
    for (const route of routers) route.call(server, request, response)
  })
}
