import { LRUCache } from 'lru-cache'
import type { Cache } from '../../../platform/cache/cache.ts'
import { type Clock, DAY_MS, MINUTE_MS, SECOND_MS } from '../../../platform/clock.ts'
import type { LinkAddress } from '../tables.ts'
import type { Decision } from './decision.ts'

/** How long a lost broadcast can matter. */
export const LOCAL_TTL_MS = 10 * SECOND_MS
export const UNKNOWN_TTL_MS = 5 * SECOND_MS
const SHARED_TTL_MS = DAY_MS
const SHARED_PREFIX = 'links:1:'

/**
 * A change puts this in the shared cache, not its new value. Marks are all alike, so racing changes may land in any
 * order. While one is there, reads go to the primary and nothing is filled in, which outlasts slow loads and replicas.
 */
const CHANGED = 'changed'
export const CHANGED_TTL_MS = 10 * MINUTE_MS
const MAX_FILL_AGE_MS = MINUTE_MS

const LOCAL_BYTES = 32 * 1024 * 1024
const ENTRY_OVERHEAD_BYTES = 400
const MAX_UNKNOWN_KEYS = 10_000

export type Layer = 'process' | 'shared' | 'database'

export interface DecisionCache {
  /** From this process's memory, or not at all. Not counted in `answered`. */
  peek(domain: string, shortKey: string): Decision | undefined
  /** Undefined when there is no such link. Concurrent calls share one load. */
  get(domain: string, shortKey: string): Promise<Decision | undefined>
  /** Drops what this process knows, and keeps the result of a load under way from being stored. */
  forget(address: LinkAddress): void
  markChanged(address: LinkAddress): Promise<void>
  /** Puts what was read or written at `knownAt` in the shared cache, unless the link may have changed since. */
  fill(address: LinkAddress, decision: Decision, knownAt: number): void
  /** How many look-ups each layer has answered. */
  answered: Record<Layer, number>
}

export interface DecisionCacheDeps {
  cache: Cache
  clock: Clock
  read(from: 'primary' | 'stale', address: LinkAddress): Promise<Decision | undefined>
  /** A fault of the shared cache, which a look-up survives. */
  onError(error: unknown): void
}

function nameOf(domain: string, shortKey: string): string {
  return `${domain}/${shortKey}`
}

function sizeOf({ target, variants, rules }: Decision): number {
  const choices = variants.length + rules.length > 0 ? 2 * JSON.stringify([variants, rules]).length : 0
  return ENTRY_OVERHEAD_BYTES + target.length + choices
}

export function createDecisionCache({ cache, clock, read, onError }: DecisionCacheDeps): DecisionCache {
  const known = new LRUCache<string, { decision: Decision; freshUntil: number }>({
    maxSize: LOCAL_BYTES,
    sizeCalculation: ({ decision }) => sizeOf(decision),
  })
  // Kept apart, so that someone who guesses keys cannot push real links out.
  const unknownUntil = new LRUCache<string, number>({ max: MAX_UNKNOWN_KEYS })
  const loads = new Map<string, Promise<Decision | undefined>>()
  const answered = { process: 0, shared: 0, database: 0 }

  function peek(domain: string, shortKey: string): Decision | undefined {
    const entry = known.get(nameOf(domain, shortKey))
    return entry && entry.freshUntil > clock.now() ? entry.decision : undefined
  }

  function fill({ domain, short_key }: LinkAddress, decision: Decision, knownAt: number): void {
    if (clock.now() - knownAt >= MAX_FILL_AGE_MS) return
    cache.setIfAbsent(SHARED_PREFIX + nameOf(domain, short_key), JSON.stringify(decision), SHARED_TTL_MS).catch(onError)
  }

  async function load(address: LinkAddress, name: string, startedAt: number): Promise<Decision | undefined> {
    const shared = await cache.get(SHARED_PREFIX + name).catch((error: unknown) => {
      onError(error)
      return CHANGED
    })
    if (shared !== undefined && shared !== CHANGED) {
      answered.shared++
      return JSON.parse(shared)
    }
    answered.database++
    if (shared === CHANGED) return read('primary', address)
    // A replica may not have heard of a new link yet.
    const decision = (await read('stale', address)) ?? (await read('primary', address))
    if (decision) fill(address, decision, startedAt)
    return decision
  }

  async function get(domain: string, shortKey: string): Promise<Decision | undefined> {
    const name = nameOf(domain, shortKey)
    const startedAt = clock.now()
    if ((unknownUntil.get(name) ?? 0) > startedAt) {
      answered.process++
      return undefined
    }
    const atHand = peek(domain, shortKey) ?? loads.get(name)
    if (atHand) {
      answered.process++
      return atHand
    }

    const loading = load({ domain, short_key: shortKey }, name, startedAt)
    loads.set(name, loading)
    try {
      const decision = await loading
      if (loads.get(name) !== loading) return decision
      if (decision) known.set(name, { decision, freshUntil: startedAt + LOCAL_TTL_MS })
      else unknownUntil.set(name, startedAt + UNKNOWN_TTL_MS)
      return decision
    } finally {
      if (loads.get(name) === loading) loads.delete(name)
    }
  }

  return {
    peek,
    get,
    fill,
    forget({ domain, short_key }) {
      for (const entries of [known, unknownUntil, loads]) entries.delete(nameOf(domain, short_key))
    },
    markChanged: ({ domain, short_key }) =>
      cache.set(SHARED_PREFIX + nameOf(domain, short_key), CHANGED, CHANGED_TTL_MS),
    answered,
  }
}
