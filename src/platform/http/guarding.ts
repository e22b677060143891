import type { FastifyContextConfig, FastifyRequest, RouteOptions } from 'fastify'
import { type Clock, SECOND_MS } from '../clock.ts'
import type { Api } from './api.ts'

/** Throws unless the request may use a route with this declaration. Runs before the body is read, and may run again. */
export type Guard = (request: FastifyRequest, declared: FastifyContextConfig) => Promise<void>

/** A body that is in this soon after the guard began is taken on the guard's first answer. */
export const PROMPT_MS = SECOND_MS

interface Clearance {
  isStale(): boolean
  renew(): Promise<void>
}

const clearances = new WeakMap<FastifyRequest, Clearance>()

/**
 * A body may come minutes after its headers. A handler that reads the body itself calls this once it has all of it,
 * and gives as `checkOwn` whatever else it had checked before. For a prompt body it does nothing.
 */
export async function confirmAccess(request: FastifyRequest, checkOwn?: () => Promise<unknown>): Promise<void> {
  const clearance = clearances.get(request)
  if (!clearance?.isStale()) return
  await clearance.renew()
  await checkOwn?.()
}

export function guardEveryRoute(server: Api, guard: Guard, clock: Clock): void {
  const check = (request: FastifyRequest): Promise<void> => guard(request, request.routeOptions.config)
  function checkAndNote(request: FastifyRequest): Promise<void> {
    const atMs = clock.now()
    clearances.set(request, { isStale: () => clock.now() - atMs > PROMPT_MS, renew: () => checkAndNote(request) })
    return check(request)
  }

  const routes: RouteOptions[] = []
  server.addHook('onRoute', (route) => {
    routes.push(route)
    if (route.config?.access === 'anonymous') return
    const isRead = route.method === 'GET' || route.method === 'HEAD'
    route.onRequest = [isRead ? check : checkAndNote, ...[route.onRequest ?? []].flat()]
    if (isRead) return
    // These routes can make a way in that outlasts the caller's own, so even a prompt body is checked again.
    const isPrivileged = route.config?.access === 'admin' || route.config?.loginOnly
    const checkAgain = isPrivileged ? checkAndNote : (request: FastifyRequest) => confirmAccess(request)
    route.preHandler = [checkAgain, ...[route.preHandler ?? []].flat()]
  })
  server.addHook('onReady', async () => {
    const undeclared = routes.filter((route) => !route.config?.access).map(({ method, url }) => `${method} ${url}`)
    if (undeclared.length > 0) throw new Error(`These routes do not declare their access: ${undeclared.join(', ')}`)
  })
}
