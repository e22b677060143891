import { setTimeout as sleep } from 'node:timers/promises'
import { collectDefaultMetrics, Registry } from 'prom-client'
import { Refusal } from '../../contracts/errors.ts'
import type { JobTables } from '../jobs/tables.ts'
import type { Platform } from '../platform.ts'
import type { Api } from './api.ts'

const READY_LIMIT_MS = 5000

/** These describe the process, so they are collected once however many servers it holds. */
let processMetrics: Registry | undefined

/** What a load balancer and a monitor ask for. */
export function serveOperations(server: Api, platform: Platform, isReady: () => boolean): void {
  const probe = { config: { access: 'anonymous', quiet: true } } as const

  server.get('/healthz', probe, async (_request, reply) =>
    reply.header('cache-control', 'no-store').send({ status: 'ok' }),
  )

  server.get('/readyz', probe, async (request, reply) => {
    if (!isReady()) throw new Refusal('unavailable', 'The server is starting or stopping', { retryAfterMs: 1000 })
    try {
      const read = platform.db.tables<JobTables>().primary.selectFrom('schedules').select('name').limit(1).execute()
      if (!(await Promise.race([read, sleep(READY_LIMIT_MS, undefined, { ref: false })])))
        throw new Error('It is silent')
    } catch (error) {
      request.log.error({ err: error }, 'the database does not answer')
      throw new Refusal('unavailable', 'The database does not answer', { retryAfterMs: 5000 })
    }
    return reply.header('cache-control', 'no-store').send({ status: 'ready' })
  })

  if (!processMetrics) {
    processMetrics = new Registry()
    collectDefaultMetrics({ register: processMetrics })
  }
  const registries = [processMetrics, platform.metrics]
  server.get(
    '/metrics',
    { config: { access: 'admin', sharedToken: platform.settings.metricsToken, quiet: true } },
    async (_request, reply) =>
      reply
        .header('cache-control', 'no-store')
        .type(platform.metrics.contentType)
        .send(await Registry.merge(registries).metrics()),
  )
}
