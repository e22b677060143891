import ipaddr from 'ipaddr.js'
import {
  type IRateLimiterOptions,
  type RateLimiterAbstract,
  RateLimiterMemory,
  RateLimiterRedis,
} from 'rate-limiter-flexible'
import { Refusal } from '../../contracts/errors.ts'
import type { RedisClient } from '../redis/clients.ts'
import type { Keyspace } from '../redis/link.ts'

/** Counts uses per key in fixed windows. */
export interface RateLimit {
  /** Counts one use, and refuses with 429 once `allowed` is passed. Refused uses count too. */
  consume(key: string, allowed?: number): Promise<void>
  used(key: string): Promise<number>
  /** How long the current window lasts yet. */
  resetsInMs(key: string): Promise<number>
  /** Takes one use back. */
  refund(key: string): Promise<void>
  reset(key: string): Promise<void>
}

export interface RateLimitRule {
  name: string
  allowed: number
  windowMs: number
  /** Says what there was too much of. */
  message: string
}

export type DefineRateLimit = (rule: RateLimitRule) => RateLimit

function optionsOf(rule: RateLimitRule, prefix = ''): IRateLimiterOptions {
  return { keyPrefix: prefix + rule.name, points: rule.allowed, duration: rule.windowMs / 1000 }
}

export const memoryRateLimit: DefineRateLimit = (rule) => limitWith(new RateLimiterMemory(optionsOf(rule)), rule)

type Counter = Pick<RateLimiterAbstract, 'get' | 'penalty' | 'reward' | 'delete'>

/** Shared by all processes. While Redis is away, each counts for itself. The shared counts outlast an outage. */
export function redisRateLimit(client: RedisClient, { run }: Keyspace, prefix: string): DefineRateLimit {
  return (rule) => {
    const shared = new RateLimiterRedis({ ...optionsOf(rule, prefix), storeClient: client })
    const own = new RateLimiterMemory(optionsOf(rule))
    const ask = <Result>(step: (counter: Counter) => Promise<Result>): Promise<Result> =>
      run(() => step(shared)).catch(() => step(own))
    const counter: Counter = {
      get: (key) => ask((each) => each.get(key)),
      penalty: (key) => ask((each) => each.penalty(key)),
      reward: (key) => ask((each) => each.reward(key)),
      delete: (key) => own.delete(key).then(() => ask((each) => each.delete(key))),
    }
    return limitWith(counter, rule)
  }
}

function limitWith(limiter: Counter, rule: RateLimitRule): RateLimit {
  const used = async (key: string): Promise<number> => (await limiter.get(key))?.consumedPoints ?? 0
  return {
    async consume(key, allowed = rule.allowed) {
      const { consumedPoints, msBeforeNext } = await limiter.penalty(key)
      if (consumedPoints > allowed) throw new Refusal('rate_limited', rule.message, { retryAfterMs: msBeforeNext })
    },
    used,
    resetsInMs: async (key) => (await limiter.get(key))?.msBeforeNext ?? 0,
    async refund(key) {
      if ((await used(key)) > 0) await limiter.reward(key)
    },
    reset: async (key) => void (await limiter.delete(key)),
  }
}

/** For TOKIBA_RATE_LIMITS=off. */
export const noRateLimit: DefineRateLimit = () => ({
  consume: async () => {},
  used: async () => 0,
  resetsInMs: async () => 0,
  refund: async () => {},
  reset: async () => {},
})

/** The key for a client's address. One IPv6 customer holds a whole /64, so that counts as one address. */
export function addressKey(address: string): string {
  if (!ipaddr.isValid(address)) return 'unknown'
  const parsed = ipaddr.process(address)
  return 'parts' in parsed ? parsed.toNormalizedString().split(':', 4).join(':') : parsed.toString()
}
