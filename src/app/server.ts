import type { AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { createStreamPlaces, describeJobs, privacyRoutes, siteRoutes } from '../modules/site/index.ts'
import type { Api } from '../platform/http/api.ts'
import { ARRIVAL_PURPOSE, serveArrival } from '../platform/http/arrival.ts'
import { serveOpenApi } from '../platform/http/openapi.ts'
import { serveOperations } from '../platform/http/operations.ts'
import { createHttpServer, mountApi } from '../platform/http/server.ts'
import { serveWebApp } from '../platform/http/web-app.ts'
import { StartupError } from '../platform/startup-error.ts'
import { type App, type AppOptions, openApp } from './app.ts'
import { BOARD_PATH, serveBullBoard } from './bull-board.ts'
import { healthRoutes } from './health/routes.ts'

export interface RunningServer {
  app: App
  port: number
  /** Finishes the requests under way, then the background work, then closes the data. */
  close(): Promise<void>
  /** Closes so that a balancer or a proxy in front loses no request. It can take several seconds longer. */
  drainAndClose(): Promise<void>
}

async function mountRoutes(app: App, isReady: () => boolean): Promise<Api> {
  const { platform, accounts, live, site, privacy, modules } = app
  const http = await createHttpServer(platform, accounts.guard)
  await site.profile.read()
  http.decorate('siteName', site.profile.lastKnownName)
  await serveOpenApi(http)
  serveOperations(http, platform, isReady)
  serveArrival(http, platform.key(ARRIVAL_PURPOSE), platform.settings.trustedProxies)
  await serveWebApp(http)
  const { settings, jobs, processes, redis } = platform
  if (redis) serveBullBoard(http, () => jobs.knownQueues().sort().map(redis.queue), redis.isAway)
  const isRedisAway = (): boolean => redis?.isAway() ?? false
  const jobsAdmin = { jobs, processes, modules: settings.modules, boardPath: redis ? BOARD_PATH : null, isRedisAway }
  await mountApi(http, 'accounts', accounts.routes)
  await mountApi(http, 'accounts', (api) => privacyRoutes(api, accounts, privacy))
  await mountApi(http, 'site', (api) =>
    siteRoutes(api, {
      ...site,
      settings,
      db: platform.db,
      accounts,
      live,
      takePlace: createStreamPlaces(platform),
      modules: Object.values(modules),
      jobsAdmin,
    }),
  )
  await mountApi(http, 'site', (api) => healthRoutes(api, app, () => describeJobs(jobsAdmin)))
  for (const [name, module] of Object.entries(modules)) {
    await mountApi(http, name, module.routes)
    module.rootRoutes?.(http)
  }
  return http
}

export async function startServer(options: Omit<AppOptions, 'role'>): Promise<RunningServer> {
  const { host, port } = options.settings
  const app = await openApp({ ...options, role: 'serve' })
  let http: Api | undefined
  let isReady = false

  async function close(isBehindProxy = false): Promise<void> {
    isReady = false
    try {
      await (isBehindProxy ? http?.closeBehindProxy() : http?.close())
    } finally {
      await app.close()
    }
  }

  async function drainAndClose(): Promise<void> {
    const { drainMs, trustedProxies } = options.settings
    isReady = false
    // Another process has taken this one's place, so it may not serve on.
    if (app.platform.ousted.aborted) return close()
    await sleep(drainMs)
    await close(trustedProxies.length > 0)
  }

  try {
    http = await mountRoutes(app, () => isReady)
    await http.ready()
    await app.start()
    await http.listen({ host, port }).catch((error: Error) => {
      throw new StartupError(
        `Cannot listen on ${host} port ${port} (see TOKIBA_HOST and TOKIBA_PORT): ${error.message}`,
      )
    })
  } catch (error) {
    await close()
    throw error
  }
  const listeningPort = (http.server.address() as AddressInfo).port
  app.platform.setListeningPort(listeningPort)
  isReady = true
  return { app, port: listeningPort, close: () => close(), drainAndClose }
}
