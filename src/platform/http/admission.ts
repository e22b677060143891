import type {
  FastifyReply,
  FastifyRequest,
  onRequestHookHandler,
  onSendHookHandler,
  preParsingHookHandler,
  preValidationHookHandler,
  RouteOptions,
} from 'fastify'
import { Gauge } from 'prom-client'
import { shed } from '../overload.ts'
import type { Platform } from '../platform.ts'
import type { Api } from './api.ts'
import { watchBacklogs } from './backlogs.ts'
import { createRequestLimit, TICK_MS } from './request-limit.ts'

const UPLOAD_SHARE = 1 / 10

/** Places for requests. A crowd in one lane takes nothing from another. */
interface Lane {
  name: 'requests' | 'uploads' | 'vital'
  taken: number
  size(): number
}

/**
 * Bounds the requests under way, and refuses the next one before any work is done for it. Uploads have the fewest
 * places. Each vital route has its own, which never shrink, and a quiet one needs none. Call it after the routes are
 * guarded, so that it runs before the guard.
 */
export function admitRequests(server: Api, platform: Platform): void {
  const { settings, metrics, log } = platform
  const limit = createRequestLimit(settings.maxRequests)
  const isBackedUp = watchBacklogs(platform)
  const ordinary: Lane = { name: 'requests', taken: 0, size: limit.now }
  const uploads: Lane = { name: 'uploads', taken: 0, size: () => Math.ceil(limit.now() * UPLOAD_SHARE) }
  const lanes = [ordinary, uploads]
  const places = new Map<FastifyReply, Lane>()
  let [peak, finished] = [0, 0]

  /** An upload is as slow as its sender, so one address gets only half of those places. */
  function hasItsShare(address: string): boolean {
    let count = 0
    for (const [reply, lane] of places) if (lane === uploads && reply.request.ip === address) count++
    return count >= uploads.size() / 2
  }

  function enter(lane: Lane, reply: FastifyReply): Error | undefined {
    if (places.has(reply)) return undefined
    if (lane.taken >= lane.size() || (lane === uploads && hasItsShare(reply.request.ip))) return shed(lane.name)
    places.set(reply, lane)
    lane.taken++
    peak = Math.max(peak, ordinary.taken)
    return undefined
  }

  function leave(reply: FastifyReply): void {
    const lane = places.get(reply)
    if (!lane) return
    places.delete(reply)
    if (lane === ordinary) finished++
    // On SQLite a request can end before the next is read, so the crowd shows only in a whole turn of the event loop.
    setImmediate(() => lane.taken--)
  }

  /** Gives a place back for a while. */
  function standAside(reply: FastifyReply): void {
    const lane = places.get(reply)
    if (lane && places.delete(reply)) lane.taken--
  }

  server.addHook('onRoute', (route) => {
    const { quiet, vital = false, fills } = route.config ?? {}
    if (quiet) return
    const own: Lane | undefined = vital ? { name: 'vital', taken: 0, size: () => settings.maxRequests } : undefined
    if (own) lanes.push(own)
    const laneOf = (request: FastifyRequest): Lane => own ?? (isUpload(request) ? uploads : ordinary)

    addFirst(route, 'onRequest', (request, reply, done) => {
      done(fills && isBackedUp(fills, vital) ? shed(`jobs_${fills}`) : enter(laneOf(request), reply))
    })
    // A body that is still arriving holds no place, or a few slow senders could take them all.
    addFirst(route, 'preParsing', (request, reply, body, done) => {
      if (hasBody(request) && !request.raw.complete && places.get(reply) !== uploads) standAside(reply)
      done(null, body)
    })
    addFirst(route, 'preValidation', (request, reply, done) => done(enter(laneOf(request), reply)))
    addFirst(route, 'onSend', (_request, reply, payload, done) => {
      leave(reply)
      done(null, payload)
    })
    // A caller who hangs up frees nothing: the work goes on, and it may end with no answer sent.
    const { handler } = route
    route.handler = function (request, reply) {
      const result = handler.call(this, request, reply)
      const end = (): void => leave(reply)
      if (result instanceof Promise) result.then(end, end)
      return result
    }
  })

  let tickedAt = performance.now()
  function tick(): void {
    // A stream that has begun is bounded by its own route.
    for (const reply of places.keys()) if (reply.sent || isBodyLost(reply.request)) leave(reply)
    const [now, before] = [performance.now(), limit.now()]
    limit.observe({ lateMs: now - tickedAt - TICK_MS, peak, underWay: ordinary.taken, finished })
    if (before === settings.maxRequests && limit.now() < before) log.warn('overloaded: fewer requests are let in')
    if (before < settings.maxRequests && limit.now() === settings.maxRequests) log.info('no longer overloaded')
    tickedAt = now
    peak = ordinary.taken
    finished = 0
  }
  const timer = setInterval(tick, TICK_MS).unref()
  server.addHook('onClose', async () => clearInterval(timer))

  new Gauge({
    name: 'tokiba_http_requests_in_flight',
    help: 'Requests under way, by lane',
    labelNames: ['lane'],
    registers: [metrics],
    collect() {
      this.reset()
      for (const { name, taken } of lanes) this.inc({ lane: name }, taken)
    },
  })
  new Gauge({
    name: 'tokiba_http_request_limit',
    help: 'How many ordinary requests may be under way. It falls under overload',
    registers: [metrics],
    collect() {
      this.set(limit.now())
    },
  })
}

interface Hooks {
  onRequest: onRequestHookHandler
  preParsing: preParsingHookHandler
  preValidation: preValidationHookHandler
  onSend: onSendHookHandler
}

function addFirst<Stage extends keyof Hooks>(route: RouteOptions, stage: Stage, hook: Hooks[Stage]): void {
  Object.assign(route, { [stage]: [hook, route[stage] ?? []].flat() })
}

function hasBody({ headers }: FastifyRequest): boolean {
  return 'transfer-encoding' in headers || (headers['content-length'] ?? '0') !== '0'
}

/** The caller hung up before it was read. A parser then waits for ever, so neither a handler nor an answer follows. */
function isBodyLost(request: FastifyRequest): boolean {
  return hasBody(request) && request.raw.destroyed && !request.raw.readableEnded
}

/** Whether the handler reads the body itself, and so holds a place while that arrives. */
function isUpload({ headers, server, routeOptions }: FastifyRequest): boolean {
  if (routeOptions.config.rawUpload) return true
  return /^multipart\//i.test(headers['content-type'] ?? '') && server.hasContentTypeParser('multipart/form-data')
}
