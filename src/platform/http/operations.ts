import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client'
import { Refusal } from '../../contracts/errors.ts'
import { DiskFull, freeBytes } from '../disk-full.ts'
import { OUTAGE_RETRY_MS } from '../outage.ts'
import { shedCounts } from '../overload.ts'
import type { Platform } from '../platform.ts'
import type { Api } from './api.ts'
import { createFaultFinder } from './readiness.ts'

/** The first is within a balancer's patience. The second is for an answer of 503, which must be no false alarm. */
const LENIENT_LIMIT_MS = 500
const STRICT_LIMIT_MS = 5000

/** These describe the process, so they are collected once however many servers it holds. */
let processMetrics: Registry | undefined

function registerProcessMetrics(): Registry {
  const registry = new Registry()
  collectDefaultMetrics({ register: registry })
  new Counter({
    name: 'tokiba_shed_total',
    help: 'Work that was turned away because its queue was full',
    labelNames: ['queue'],
    registers: [registry],
    collect() {
      this.reset()
      // So that an alert sees the first refusal as a rise.
      for (const queue of ['requests', 'uploads', 'vital']) this.inc({ queue }, 0)
      for (const [queue, count] of shedCounts) this.inc({ queue }, count)
    },
  })
  return registry
}

/** Leaves out those that cannot be read, as the jobs' cannot without the database. The rest matter most just then. */
async function readMetrics(registries: Registry[]): Promise<string> {
  const results = await Promise.allSettled(
    registries.flatMap((registry) =>
      registry.getMetricsAsArray().map(({ name }) => registry.getSingleMetricAsString(name)),
    ),
  )
  return `${results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])).join('\n\n')}\n`
}

/** What a load balancer and a monitor ask for. */
export function serveOperations(server: Api, platform: Platform, isReady: () => boolean): void {
  const { settings } = platform
  const probe = { config: { access: 'anonymous', quiet: true } } as const
  const findFaults = createFaultFinder(platform)

  server.get('/healthz', probe, async (_request, reply) =>
    reply.header('cache-control', 'no-store').send({ status: 'ok' }),
  )

  server.get<{ Querystring: { strict?: string } }>('/readyz', probe, async (request, reply) => {
    if (!isReady()) throw new Refusal('unavailable', 'The server is starting or stopping', { retryAfterMs: 1000 })
    const isStrict = request.query.strict !== undefined
    // The database is away for every process at once, and a balancer that dropped them all would end cached redirects.
    const needsDatabase = isStrict || !settings.modules.includes('links')
    const faults = await findFaults(needsDatabase ? STRICT_LIMIT_MS : LENIENT_LIMIT_MS)
    if (needsDatabase && faults.includes('database')) {
      throw new Refusal('unavailable', 'The database does not answer', { retryAfterMs: OUTAGE_RETRY_MS })
    }
    if (isStrict && faults.includes('disk')) throw new DiskFull(`The disk of ${settings.dataDir} is full`)
    return reply
      .header('cache-control', 'no-store')
      .send(faults.length > 0 ? { status: 'degraded', faults } : { status: 'ready' })
  })

  new Gauge({
    name: 'tokiba_data_free_bytes',
    help: 'Free space on the disk of the data folder',
    registers: [platform.metrics],
    async collect() {
      this.set(await freeBytes(settings.dataDir))
    },
  })
  processMetrics ??= registerProcessMetrics()
  const registries = [processMetrics, platform.metrics]
  server.get(
    '/metrics',
    { config: { access: 'admin', sharedToken: settings.metricsToken, quiet: true } },
    async (_request, reply) =>
      reply
        .header('cache-control', 'no-store')
        .type(platform.metrics.contentType)
        .send(await readMetrics(registries)),
  )
}
