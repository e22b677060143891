import { Redis, type RedisOptions } from 'ioredis'
import { SECOND_MS } from '../clock.ts'
import { addressError } from '../config/addresses.ts'
import { Outage } from '../outage.ts'
import type { Logger } from '../telemetry/logger.ts'

const CONNECT_LIMIT_MS = 10 * SECOND_MS

/** For work that someone is waiting for: while Redis is away a command fails at once, and is never sent late. */
export const IMPATIENT = {
  enableOfflineQueue: false,
  maxRetriesPerRequest: 0,
  autoResendUnfulfilledCommands: false,
  // A silent server counts as away, so that only the first command waits for it.
  socketTimeout: 5 * SECOND_MS,
  commandTimeout: 6 * SECOND_MS,
} satisfies RedisOptions

/** For subscriptions and BullMQ's workers, which wait until Redis is back. */
export const PATIENT = { maxRetriesPerRequest: null } satisfies RedisOptions

/** Connects, or throws one line that names the cause. Once connected, it reconnects for ever. */
export async function connectRedis(
  url: string,
  manner: typeof IMPATIENT | typeof PATIENT,
  log?: Logger,
): Promise<Redis> {
  const client = new Redis(url, {
    ...manner,
    lazyConnect: true,
    disconnectTimeout: 100,
    retryStrategy: (tries) => Math.min(tries * 100, SECOND_MS),
  })
  let deadline: NodeJS.Timeout | undefined
  try {
    await new Promise((resolve, reject) => {
      // The event has the cause. The promise only says that the connection closed.
      client
        .on('error', reject)
        .connect()
        .then(() => expectPong(client))
        .then(resolve, reject)
      deadline = setTimeout(reject, CONNECT_LIMIT_MS, { code: 'ETIMEDOUT' })
    })
  } catch (error) {
    client.disconnect()
    throw addressError('Redis', 'TOKIBA_REDIS_URL', url, error)
  } finally {
    clearTimeout(deadline)
  }

  let isAway = false
  // Only the message: the error of a refused login carries the command, and with it the password.
  client.on('error', ({ message }: Error) => {
    if (!isAway) log?.error({ reason: message }, 'Redis does not answer')
    isAway = true
  })
  client.on('ready', () => {
    if (isAway) log?.info('Redis answers again')
    isAway = false
  })
  return client
}

/** The connection has logged the outage once, so callers can pass over this error. */
export function requireRedis(client: Redis): void {
  if (client.status !== 'ready') throw new Outage('Redis does not answer')
}

async function expectPong(client: Redis): Promise<void> {
  if ((await client.ping()) !== 'PONG') throw new Error('Protocol error')
}

/** Says in a few words what answers there. Throws if nothing does. */
export async function inspectRedis(url: string): Promise<string> {
  const client = await connectRedis(url, IMPATIENT)
  const info = await client.info('server').finally(() => client.disconnect())
  const [, name, version] = /^(valkey)_version:(\S+)/m.exec(info) ?? /^(redis)_version:(\S+)/m.exec(info) ?? []
  return `${name === 'valkey' ? 'Valkey' : 'Redis'} ${version}; reachable`
}
