import type { OutgoingHttpHeaders, ServerResponse } from 'node:http'
import { z } from 'zod'
import { type LiveEvent, LiveQuery } from '../../contracts/site.ts'
import type { Api } from '../../platform/http/api.ts'
import { countShed } from '../../platform/overload.ts'
import { type Accounts, requirePrincipal, type User } from '../accounts/index.ts'
import { accountTopic, type LiveHub, parseTopics } from './live.ts'
import type { TakePlace } from './stream-places.ts'

const HEARTBEAT_MS = 20_000
const MAX_WAITING_EVENTS = 1000
const MAX_UNSENT_BYTES = 1024 * 1024

/** The one server-sent event stream. A listener who falls behind is dropped, and catches up on reconnecting. */
export function liveRoute(api: Api, hub: LiveHub, recheck: Accounts['recheck'], takePlace: TakePlace): void {
  const streams = new Set<ServerResponse>()
  let isClosing = false
  api.addHook('preClose', async () => {
    isClosing = true
    for (const stream of streams) stream.end()
  })

  // A page reads the current state whenever its stream opens.
  hub.onGap(() => {
    for (const stream of streams) stream.end()
  })

  api.get(
    '/live',
    {
      config: { access: 'user', viewCookie: true, anyScope: true, allowConfined: true },
      exposeHeadRoute: false,
      schema: {
        summary: 'Follow topics as server-sent events',
        description:
          'Opens with an event named `ready`. Each later message is `{topic, data}`, sent only if you may see it. Events named `confinement` and `role` follow, and come again when those of your account change.',
        querystring: LiveQuery,
        response: { 200: { content: { 'text/event-stream': { schema: z.string() } } } },
      },
    },
    async (request, reply) => {
      const opener = requirePrincipal(request)
      const topics = parseTopics(request.query.topics)
      const place = await takePlace(opener.user.id)
      const stream = reply.hijack().raw
      if (request.socket.destroyed || isClosing) {
        stream.destroy()
        return place.leave()
      }
      streams.add(stream)

      let sending: Promise<void> = Promise.resolve()
      let waiting = 0
      let told: User | undefined
      function tellAccount(user: User): void {
        if (stream.writableEnded) return
        for (const name of ['confinement', 'role'] as const) {
          if (user[name] !== told?.[name]) stream.write(`event: ${name}\ndata: ${JSON.stringify(user[name])}\n\n`)
        }
        told = user
      }
      /** Without an event it is a heartbeat, which also ends the stream of a login that has ended. */
      function send(event?: LiveEvent): void {
        if (stream.destroyed) return
        if (++waiting > MAX_WAITING_EVENTS || stream.writableLength > MAX_UNSENT_BYTES) {
          countShed('slow_readers')
          return void stream.destroy()
        }
        sending = sending
          .then(async () => {
            waiting--
            if (stream.destroyed) return
            const principal = await recheck(opener)
            if (!principal) return void stream.end()
            tellAccount(principal.user)
            if (event && !(await hub.mayHear(principal, event.topic))) return
            if (!stream.writableEnded) stream.write(event ? `data: ${JSON.stringify(event)}\n\n` : ':\n\n')
          })
          .catch((error) => {
            request.log.error({ err: error }, 'a live event could not be authorised')
            stream.destroy()
          })
      }

      const stopListening = hub.listen([...topics, accountTopic(opener.user.id)], send)
      const heartbeat = setInterval(() => {
        place.renew()
        send()
      }, HEARTBEAT_MS)
      stream.on('close', () => {
        stopListening()
        clearInterval(heartbeat)
        streams.delete(stream)
        place.leave()
      })
      stream.writeHead(200, {
        ...(reply.getHeaders() as OutgoingHttpHeaders),
        'content-type': 'text/event-stream',
        'x-accel-buffering': 'no',
      })
      stream.write('retry: 2000\nevent: ready\ndata: {}\n\n')
      tellAccount(opener.user)
    },
  )
}
