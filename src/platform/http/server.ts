import { randomBytes } from 'node:crypto'
import cookie from '@fastify/cookie'
import Fastify, { type FastifyBaseLogger, LogController } from 'fastify'
import type { ZodTypeProvider } from 'fastify-type-provider-zod'
import { Histogram } from 'prom-client'
import { Refusal } from '../../contracts/errors.ts'
import type { Platform } from '../platform.ts'
import { admitRequests } from './admission.ts'
import { API_PREFIX, type Api } from './api.ts'
import { closePromptly } from './closing.ts'
import { allowOrigins } from './cors.ts'
import { type Guard, guardEveryRoute } from './guarding.ts'
import { acceptOnlyJson } from './json-body.ts'
import { sendProblem } from './problem-details.ts'
import { securityHeaders } from './security-headers.ts'
import { compileSerializer } from './serialization.ts'
import { compileValidator } from './validation.ts'

const BODY_LIMIT_BYTES = 1024 * 1024
const REQUEST_TIMEOUT_MS = 600_000

/** A server with no routes yet, on which every route gets access checks, validation, errors, logs and headers. */
export async function createHttpServer(platform: Platform, guard: Guard): Promise<Api> {
  const { settings } = platform
  const idPrefix = randomBytes(5).toString('hex')
  const headers = securityHeaders(settings.publicUrl)
  let requestCount = 0
  const server = Fastify({
    loggerInstance: platform.log as FastifyBaseLogger,
    logController: new LogController({ disableRequestLogging: true, requestIdLogLabel: 'request_id' }),
    genReqId: () => `${idPrefix}-${(++requestCount).toString(36)}`,
    trustProxy: settings.trustedProxies.length > 0 && settings.trustedProxies,
    bodyLimit: BODY_LIMIT_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    return503OnClosing: false,
    routerOptions: { maxParamLength: 1000 },
    rewriteUrl: ({ url = '/' }) => (url.startsWith('/v1/') ? `/api${url}` : url),
    frameworkErrors: (error, request, reply) => sendProblem(error, request, reply.headers(headers)),
  }).withTypeProvider<ZodTypeProvider>()

  server.setValidatorCompiler(compileValidator)
  server.setSerializerCompiler(compileSerializer)
  server.setErrorHandler(sendProblem)
  server.setNotFoundHandler((request, reply) => sendProblem(new Refusal('not_found'), request, reply))
  acceptOnlyJson(server)
  server.addHook('onRequest', (request, reply, done) => {
    reply.headers(headers).header('x-request-id', request.id)
    done()
  })
  await allowOrigins(server, settings.corsOrigins)
  guardEveryRoute(server, guard, platform.clock)
  admitRequests(server, platform)
  recordRequests(server, platform)
  closePromptly(server)
  await server.register(cookie, { hook: false })
  return server
}

function recordRequests(server: Api, { metrics }: Platform): void {
  const durations = new Histogram({
    name: 'tokiba_http_request_duration_seconds',
    help: 'Requests by route and status',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5],
    registers: [metrics],
  })
  server.addHook('onRoute', (route) => {
    if (route.config?.quiet) return
    route.onResponse = [
      ...[route.onResponse ?? []].flat(),
      ({ method, url, log }, { statusCode: status, elapsedTime }, done) => {
        durations.observe({ method, route: route.url, status }, elapsedTime / 1000)
        log.info({ method, path: url.split('?', 1)[0], status, ms: Math.round(elapsedTime) }, 'request')
        done()
      },
    ]
  })
}

/** Mounts one module's routes under /api/v1. */
export async function mountApi(
  server: Api,
  area: string,
  addRoutes: (api: Api) => void | Promise<void>,
): Promise<void> {
  await server.register(
    async (api: Api) => {
      api.addHook('onRoute', (route) => {
        route.config = { area, ...route.config }
      })
      api.addHook('onRequest', (_request, reply, done) => {
        reply.header('cache-control', 'no-store')
        done()
      })
      await addRoutes(api)
    },
    { prefix: API_PREFIX },
  )
}
