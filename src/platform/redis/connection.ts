import { SECOND_MS } from '../clock.ts'
import { addressError } from '../config/addresses.ts'
import type { StartupError } from '../startup-error.ts'
import { createClient, IMPATIENT, type RedisClient } from './clients.ts'
import { findPrimaries } from './primaries.ts'

const CONNECT_LIMIT_MS = 10 * SECOND_MS

/** Resolves when the client has connected, or rejects with the first cause. The client goes on trying. */
export async function connectFirst(client: RedisClient): Promise<void> {
  let deadline: NodeJS.Timeout | undefined
  await new Promise((resolve, reject) => {
    // The event has the cause. The promise only says that the connection closed.
    client.on('error', (error: Error & { lastNodeError?: Error }) => reject(error.lastNodeError ?? error))
    client
      .connect()
      .then(() => expectPong(client))
      .then(resolve, reject)
    deadline = setTimeout(reject, CONNECT_LIMIT_MS, { code: 'ETIMEDOUT' })
  }).finally(() => clearTimeout(deadline))
}

async function expectPong(client: RedisClient): Promise<void> {
  if ((await client.ping()) !== 'PONG') throw new Error('Protocol error')
}

/** One line that names the cause, and never the password. */
export const redisError = (url: string, cause: unknown): StartupError =>
  addressError('Redis', 'TOKIBA_REDIS_URL', url, cause)

/** Says in a few words what answers there. Throws if nothing does. */
export async function inspectRedis(url: string): Promise<string> {
  const client = createClient(url, IMPATIENT)
  try {
    await connectFirst(client)
    const { servers, home } = await findPrimaries(client)
    const info = await home.info('server')
    const [, name, version] = /^(valkey)_version:(\S+)/m.exec(info) ?? /^(redis)_version:(\S+)/m.exec(info) ?? []
    const manner = home.options.sentinels ? ' under Sentinel' : ''
    const form = client.isCluster ? `, a cluster of ${servers.length} primaries` : manner
    return `${name === 'valkey' ? 'Valkey' : 'Redis'} ${version}${form}; reachable`
  } catch (error) {
    throw redisError(url, error)
  } finally {
    client.disconnect()
  }
}
