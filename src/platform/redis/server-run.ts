import type { Redis } from 'ioredis'
import { requireRedis } from './connection.ts'

/** Names one run of one Redis server. A restart or a failover gives a new name. */
export interface ServerRun {
  /** Of the server that the client is connected to. Rejects while there is none. */
  current(): Promise<string>
  lastKnown(): string
}

/**
 * A Redis that restarts from a snapshot brings back entries that were changed or removed since. Keys that carry the name
 * of the run are out of reach afterwards, and expire by themselves.
 */
export async function followServerRun(client: Redis): Promise<ServerRun> {
  let asking: Promise<string> | undefined
  let lastKnown = ''

  async function ask(): Promise<string> {
    try {
      const [, runId = ''] = /^run_id:(\w{1,12})/m.exec(await client.info('server')) ?? []
      lastKnown = `${runId}-${client.options.db}`
      return lastKnown
    } catch (error) {
      asking = undefined
      throw error
    }
  }

  async function current(): Promise<string> {
    requireRedis(client)
    asking ??= ask()
    return asking
  }

  client.on('close', () => (asking = undefined))
  client.on('ready', () => void current().catch(() => {}))
  await current()
  return { current, lastKnown: () => lastKnown }
}
