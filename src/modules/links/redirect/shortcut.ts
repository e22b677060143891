import { unescape as decodePercents } from 'node:querystring'
import type { Shortcut } from '../../../platform/http/shortcut.ts'
import { DEFAULT_DOMAIN } from '../domains/names.ts'
import { sendOn } from './answers.ts'
import type { RedirectContext } from './context.ts'
import { closureAt, isGated } from './decision.ts'

/** Redirects a plain GET of an open link that this process has cached. All else is left to the route. */
export function redirectShortcut(context: RedirectContext): Shortcut {
  const { decisions, domains, clock } = context
  return (request, response) => {
    const { method, url = '', headers } = request
    const { host = '', 'x-forwarded-host': forwardedHost = host } = headers
    // Only the router knows whether to trust a forwarded host.
    if (method !== 'GET' || forwardedHost !== host) return false
    const queryAt = url.indexOf('?')
    const path = url.slice(1, queryAt < 0 ? undefined : queryAt)
    const key = path.includes('%') ? decodePercents(path) : path
    const link = decisions.peek(domains.route(host)?.domain ?? DEFAULT_DOMAIN, key)
    const nowMs = clock.now()
    if (!link || isGated(link) || closureAt(link, nowMs)) return false
    decisions.answered.process++
    sendOn(context, request, response, link, nowMs)
    return true
  }
}
