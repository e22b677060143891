import { randomBytes } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { Redis } from 'ioredis'
import { findProgram } from '../needs.ts'
import { serviceFolder, startService } from './service.ts'

const SETTLE_LIMIT_MS = 90_000

export const newPassword = () => randomBytes(12).toString('hex')

/** Sends one command on a connection of its own. */
export async function callRedis(url, ...command) {
  const client = new Redis(url, { retryStrategy: null, commandTimeout: 10_000, protocol: 2, enableReadyCheck: false })
  return client
    .on('error', () => {})
    .call(...command)
    .finally(() => client.disconnect())
}

/** Asks until `look` gives something, and returns that. */
export async function settled(what, look) {
  for (const deadline = Date.now() + SETTLE_LIMIT_MS; Date.now() < deadline; await sleep(50)) {
    const found = await look().catch(() => {})
    if (found) return found
  }
  throw new Error(`Gave up waiting for ${what}`)
}

/** Starts servers through `add`, and stops them all if the start fails. Adds `stop` to what `start` returns. */
export async function startGroup(start) {
  const members = []
  const stop = async () => void (await Promise.allSettled(members.map(async (member) => (await member).stop())))
  function add(starting) {
    members.push(starting)
    return starting
  }
  try {
    return { ...(await start(add)), stop }
  } catch (error) {
    await stop()
    throw error
  }
}

/**
 * A real Redis with a password, which keeps nothing on disk. The caller stops it. `program` may be `valkey-server`, and
 * `more()` gives further arguments.
 */
export async function startRedis({ program = 'redis-server', password = newPassword(), more = () => [] } = {}) {
  const folder = serviceFolder('redis')
  const service = await startService(folder, async (port) => ({
    program: findProgram(program),
    args: [
      ...['--bind', '127.0.0.1', '--port', port, '--dir', folder, '--save', ''],
      ...['--requirepass', password, '--masterauth', password, '--repl-diskless-sync-delay', 0],
      ...(await more()),
    ],
    ready: /Ready to accept connections/,
  }))
  const url = `redis://:${password}@127.0.0.1:${service.port}`
  return { ...service, url, call: (...command) => callRedis(url, ...command) }
}

export const isInStep = async (replica) => /master_link_status:up/.test(await replica.call('info', 'replication'))
