import type { IncomingMessage, ServerResponse } from 'node:http'
import { type DeadEnd, sendDeadEnd } from '../pages/dead-end.ts'
import { cacheControl, redirectStatus } from './caching.ts'
import type { RedirectContext, Visit } from './context.ts'
import { type Decision, hasChoice } from './decision.ts'
import { destinationFor } from './destination.ts'
import { withForwardedQuery } from './forward-query.ts'
import { variantCookie } from './split.ts'

export function refuse({ outcomes }: RedirectContext, visit: Visit, reason: DeadEnd, cause?: unknown): void {
  outcomes[reason]++
  sendDeadEnd(visit.request, visit.reply, reason, cause)
}

/**
 * Without the headers of the server's own pages, which would hide the referrer from the target and break a short link
 * that is used as an image's address.
 */
export function sendRedirect(
  response: ServerResponse,
  status: number,
  location: string,
  caching = 'no-store',
  cookie?: string,
): void {
  const headers = ['location', location, 'cache-control', caching, 'content-length', '0']
  if (cookie) headers.push('set-cookie', cookie)
  response.writeHead(status, headers).end()
}

export function forwarded(link: Decision, url: string, request: IncomingMessage): string {
  return link.forwardsQuery ? withForwardedQuery(url, request.url ?? '') : url
}

/** For a link that is open, to a visitor who has passed whatever it asks. */
export function sendOn(
  { clicks, outcomes }: RedirectContext,
  request: IncomingMessage,
  response: ServerResponse,
  link: Decision,
  nowMs: number,
): void {
  const chosen = hasChoice(link) ? destinationFor(link, clicks.visitors, request) : undefined
  const variant = chosen?.variant
  // After 303 no client repeats the form, and its password, to the target.
  const status = request.method === 'POST' ? 303 : redirectStatus(link)
  const location = forwarded(link, chosen?.url ?? link.target, request)
  sendRedirect(response, status, location, cacheControl(link, nowMs), variant && variantCookie(link, variant))
  outcomes.redirected++
  if (link.countsClicks) clicks.recorder.record(link, request, nowMs, variant?.id)
}
