import type { FastifyReply, FastifyRequest } from 'fastify'
import type { Clock } from '../../../platform/clock.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { ClickRecorder } from '../clicks/recorder.ts'
import { DEFAULT_DOMAIN } from '../domains/names.ts'
import { isPossibleKey } from '../keys/keys.ts'
import { type DeadEnd, sendDeadEnd } from './dead-end.ts'
import { type Decision, hasExpired, withForwardedQuery } from './decision.ts'
import type { DecisionCache } from './decision-cache.ts'

export type Outcome = 'redirected' | DeadEnd

export interface RedirectDeps {
  decisions: DecisionCache
  clicks: ClickRecorder
  clock: Clock
  outcomes: Record<Outcome, number>
}

/** What sticks to a link that was copied out of a sentence. */
const TRAILING_MARKS = /[\s/.,;:!)\]>'"”’。、．，！）」』】]+$/u

async function resolve(decisions: DecisionCache, domain: string, path: string): Promise<Decision | undefined> {
  if (!isPossibleKey(path)) return undefined
  const exact = path.normalize('NFC')
  const decision = await decisions.get(domain, exact)
  if (decision) return decision
  const bare = exact.replace(TRAILING_MARKS, '')
  return bare && bare !== exact ? decisions.get(domain, bare) : undefined
}

export function redirectRoute(server: Api, { decisions, clicks, clock, outcomes }: RedirectDeps): void {
  function refuse(request: FastifyRequest, reply: FastifyReply, reason: DeadEnd): void {
    outcomes[reason]++
    sendDeadEnd(request, reply, reason)
  }

  function answer(request: FastifyRequest, reply: FastifyReply, decision: Decision | undefined): void {
    const nowMs = clock.now()
    if (!decision) refuse(request, reply, 'unknown')
    else if (decision.target === null) refuse(request, reply, 'withdrawn')
    else if (hasExpired(decision.expiresAt, nowMs)) refuse(request, reply, 'expired')
    else {
      const location = decision.forwardsQuery ? withForwardedQuery(decision.target, request.url) : decision.target
      // Without the headers of the server's own pages, which would hide the referrer from the target and break a
      // short link that is used as an image's address.
      reply.hijack()
      reply.raw.writeHead(302, ['location', location, 'cache-control', 'no-store', 'content-length', '0']).end()
      outcomes.redirected++
      clicks.record(decision, request.raw, nowMs)
    }
  }

  server.route<{ Params: { '*': string } }>({
    method: ['GET', 'HEAD'],
    url: '/*',
    config: { access: 'anonymous', quiet: true },
    // Not async, so that a link in this process's cache is answered without a promise.
    handler(request, reply) {
      const path = request.params['*']
      const cached = decisions.peek(DEFAULT_DOMAIN, path)
      if (cached) return answer(request, reply, cached)
      resolve(decisions, DEFAULT_DOMAIN, path)
        .then((decision) => answer(request, reply, decision))
        .catch((error: unknown) => reply.send(error))
    },
  })
}
