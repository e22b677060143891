import { setMaxListeners } from 'node:events'
import type { OutgoingHttpHeaders } from 'node:http'
import { pipeline } from 'node:stream/promises'
import { IdParams } from '../../../../../contracts/common.ts'
import { Refusal } from '../../../../../contracts/errors.ts'
import { ClicsEvent, ClicsFeedQuery } from '../../../../../contracts/judge/contests/clics-api.ts'
import { SECOND_MS } from '../../../../../platform/clock.ts'
import type { Api } from '../../../../../platform/http/api.ts'
import { optionalUser } from '../../../../accounts/index.ts'
import { createStreamPlaces, type ModuleDeps } from '../../../../site/index.ts'
import { CLICS_ROUTE, callerKey, lookAgain } from '../caller.ts'
import { findLastPosition } from '../change-log.ts'
import { type Clics, requireView } from '../view.ts'
import { firstCursor, openCursor } from './cursor.ts'
import { followFeed } from './follow.ts'

const NDJSON = 'application/x-ndjson'
const RENEW_MS = 20 * SECOND_MS
/** For each process. The jury's are not counted, so that spectators cannot crowd the resolver out. */
const MAX_PUBLIC_FEEDS = 50

export function eventFeedRoute(api: Api, clics: Clics, deps: ModuleDeps): void {
  const key = deps.platform.key('clics-feed-tokens')
  const takePlace = createStreamPlaces(deps.platform)
  const closing = new AbortController()
  setMaxListeners(0, closing.signal)
  let publicCount = 0
  api.addHook('preClose', async () => closing.abort())

  api.get(
    '/contests/:id/event-feed',
    {
      config: CLICS_ROUTE,
      exposeHeadRoute: false,
      schema: {
        summary: 'Contest API: follow a contest',
        description: 'One event to a line: all that exists, then each change, until `end_of_updates`.',
        params: IdParams,
        querystring: ClicsFeedQuery,
        response: { 200: { content: { [NDJSON]: { schema: ClicsEvent } } } },
      },
    },
    async (request, reply) => {
      const { since_token, stream: isLive } = request.query
      const view = await requireView(clics, optionalUser(request), request.params.id, request.query)
      const cursor = since_token
        ? openCursor(key, view, since_token)
        : firstCursor(await findLastPosition(clics.db.primary, view.contest.id), view)
      const place = await takePlace(`clics:${callerKey(request)}`)
      const weight = view.isJury || !isLive ? 0 : 1
      if (publicCount + weight > MAX_PUBLIC_FEEDS) {
        place.leave()
        throw new Refusal('rate_limited', 'Too many public feeds are open', { retryAfterMs: RENEW_MS })
      }

      const response = reply.hijack().raw
      const stop = new AbortController()
      const abort = (): void => stop.abort()
      const renewal = setInterval(place.renew, RENEW_MS)
      publicCount += weight
      closing.signal.addEventListener('abort', abort)
      response.once('close', abort)
      if (closing.signal.aborted || request.socket.destroyed) abort()
      try {
        const headers = { ...reply.getHeaders(), 'content-type': NDJSON, 'x-accel-buffering': 'no' }
        response.writeHead(200, headers as OutgoingHttpHeaders).flushHeaders()
        const { signal } = stop
        const look = lookAgain(clics, deps, request, view, request.query)
        await pipeline(followFeed(clics, { view, cursor, key, look, isLive, signal }), response, { signal })
      } catch (error) {
        if (!stop.signal.aborted) request.log.error({ err: error }, 'an event feed broke off')
        response.destroy()
      } finally {
        publicCount -= weight
        closing.signal.removeEventListener('abort', abort)
        clearInterval(renewal)
        place.leave()
      }
    },
  )
}
