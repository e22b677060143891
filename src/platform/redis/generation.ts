import { randomBytes } from 'node:crypto'
import type { Redis } from 'ioredis'
import type { RedisClient } from './clients.ts'

/** ARGV: a new generation, and what the present one must begin with to be kept. */
const BEGIN = `
local present = redis.call('GET', KEYS[1])
if present and string.sub(present, 1, #ARGV[2]) == ARGV[2] then return { present } end
redis.call('SET', KEYS[1], ARGV[1])
return { ARGV[1], present }`

const SWEEP_KEYS = 1000

/**
 * The keys of the cache, the sorted sets and the pools carry the name of a generation, which Redis itself holds. Nobody
 * can tell which writes a failure has lost, so after one a new generation begins, and it is empty.
 */
export interface Generations {
  /** Keeps the present one if it began on these very servers, unless `mustRenew`. */
  join(serversId: string, mustRenew: boolean): Promise<{ current: string; ended: string | undefined }>
  /** After a flush, which has emptied it anyway, `known` goes on. */
  read(known: string): Promise<string>
  prefixOf(generation: string): string
  /** Only frees memory early: every such key expires. */
  sweep(generation: string, servers: Redis[]): Promise<void>
}

export function createGenerations(client: RedisClient, prefix: string): Generations {
  const begin = (next: string, keptIf: string): Promise<[string, string?]> =>
    client.eval(BEGIN, 1, `${prefix}generation`, next, keptIf) as Promise<[string, string?]>
  const prefixOf = (generation: string): string => `${prefix}${generation.slice(generation.indexOf('.') + 1)}:`

  return {
    prefixOf,
    async join(serversId, mustRenew) {
      const next = `${serversId}.${randomBytes(5).toString('hex')}`
      const [current, ended] = await begin(next, mustRenew ? next : serversId)
      return { current, ended: ended || undefined }
    },
    read: async (known) => (await begin(known, ''))[0],
    async sweep(generation, servers) {
      for (const server of servers) {
        for await (const keys of server.scanStream({ match: `${prefixOf(generation)}*`, count: SWEEP_KEYS })) {
          // One at a time, since a cluster refuses a command whose keys are in different slots.
          await Promise.all((keys as string[]).map((key) => server.unlink(key)))
        }
      }
    },
  }
}
