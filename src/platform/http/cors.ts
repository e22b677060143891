import type { FastifyCorsOptions } from '@fastify/cors'
import type { FastifyRequest } from 'fastify'
import { API_PREFIX, type Api } from './api.ts'

/**
 * Lets pages of these origins call the API with an access token. Cookies are never allowed, and neither is the header
 * for keys, which have no place in a page. Call it before the routes are guarded.
 */
export async function allowOrigins(server: Api, origins: string[]): Promise<void> {
  if (origins.length === 0) return
  const allowed: FastifyCorsOptions = {
    origin: origins,
    credentials: false,
    methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
    allowedHeaders: ['Authorization', 'Content-Type', 'Idempotency-Key'],
    exposedHeaders: ['Retry-After', 'X-Request-Id'],
    maxAge: 7200,
    strictPreflight: false,
  }
  server.addHook('onRoute', (route) => {
    if (route.method === 'OPTIONS') route.config = { ...route.config, access: 'anonymous', quiet: true }
  })
  await server.register((await import('@fastify/cors')).default, {
    delegator: async ({ url }: FastifyRequest) => (url.startsWith(`${API_PREFIX}/`) ? allowed : { origin: false }),
  })
}
