import { LRUCache } from 'lru-cache'
import { type Clock, SECOND_MS } from '../../../platform/clock.ts'
import { Outage } from '../../../platform/outage.ts'
import type { Freshness } from '../changes/freshness.ts'
import { createRecentChanges, type RecentChanges } from '../changes/recent.ts'
import type { LinkAddress } from '../tables.ts'
import type { Decision } from './decision.ts'
import type { Fill, SharedDecisions } from './shared-decisions.ts'

/** How long the lost broadcast of a new link can matter. */
export const UNKNOWN_TTL_MS = SECOND_MS

const LOCAL_BYTES = 32 * 1024 * 1024
const ENTRY_OVERHEAD_BYTES = 400
const MAX_UNKNOWN_KEYS = 10_000

export type Layer = 'process' | 'replica' | 'shared' | 'database'

export interface DecisionCache {
  /** From this process's memory, or not at all. Not counted in `answered`. */
  peek(domain: string, shortKey: string): Decision | undefined
  /** Undefined when the primary has no such link. Concurrent calls share one load. */
  get(domain: string, shortKey: string): Promise<Decision | undefined>
  /** Whether the primary had no such link when it was last asked, however long ago. */
  wasUnknown(domain: string, shortKey: string): boolean
  /** Drops what this process knows, and keeps the result of a load under way from being stored. */
  forget(name: string): void
  /** Call it before writing a link, and its result after the commit. */
  beginFill(): Fill
  recent: RecentChanges
  /** How many look-ups each layer has answered. */
  answered: Record<Layer, number>
}

export interface DecisionCacheDeps {
  shared: SharedDecisions
  clock: Clock
  freshness: Pick<Freshness, 'trustedUntil'>
  hasReplica(): boolean
  read(from: 'primary' | 'replica', address: LinkAddress): Promise<Decision | undefined>
}

export function nameOf(domain: string, shortKey: string): string {
  return `${domain}/${shortKey}`
}

function sizeOf({ target, variants, rules }: Decision): number {
  const choices = variants.length + rules.length > 0 ? 2 * JSON.stringify([variants, rules]).length : 0
  return ENTRY_OVERHEAD_BYTES + target.length + choices
}

export function createDecisionCache({ shared, clock, freshness, hasReplica, read }: DecisionCacheDeps): DecisionCache {
  // Loaded soon after a change, so read once more later: on Citus the log can show a change before its shard does.
  const provisional = new Set<string>()
  // An entry has no lifetime: it stays until the log of changes names it, or it is pushed out.
  const known = new LRUCache<string, Decision>({
    maxSize: LOCAL_BYTES,
    sizeCalculation: sizeOf,
    dispose: (_, name) => provisional.delete(name),
  })
  // Kept apart, so that someone who guesses keys cannot push real links out.
  const unknownUntil = new LRUCache<string, number>({ max: MAX_UNKNOWN_KEYS })
  const loads = new Map<string, Promise<Decision | undefined>>()
  const answered = { process: 0, replica: 0, shared: 0, database: 0 }
  const layers = [known, unknownUntil, loads]

  function forget(name: string): void {
    for (const entries of layers) entries.delete(name)
  }

  function forgetAll(): void {
    for (const entries of layers) entries.clear()
  }

  const recent = createRecentChanges({ forget, forgetAll, onSweep: () => provisional.forEach(forget) })
  const beginFill = (): Fill => shared.beginFill(recent.position())

  function peek(domain: string, shortKey: string): Decision | undefined {
    return clock.now() < freshness.trustedUntil ? known.get(nameOf(domain, shortKey)) : undefined
  }

  async function askReplica(address: LinkAddress, name: string): Promise<Decision | undefined> {
    if (recent.needed(name) > 0) return undefined
    const copy = await read('replica', address).catch(() => undefined)
    if (copy) answered.replica++
    return copy
  }

  async function askShared(name: string): Promise<Decision | undefined> {
    const copy = await shared.get(name, recent.needed(name))
    if (copy) answered.shared++
    return copy
  }

  /** Only the primary may say that a link does not exist, and only what it says is shared. */
  async function askPrimary(address: LinkAddress, name: string): Promise<Decision | undefined> {
    const fill = beginFill()
    const decision = await read('primary', address)
    answered.database++
    if (decision) fill(name, decision)
    return decision
  }

  async function load(address: LinkAddress, name: string): Promise<Decision | undefined> {
    if (clock.now() >= freshness.trustedUntil) return askPrimary(address, name)
    // In a second region the replica is near, and the shared cache is far.
    if (hasReplica()) return (await askReplica(address, name)) ?? (await askShared(name)) ?? askPrimary(address, name)
    try {
      return (await askShared(name)) ?? (await askPrimary(address, name))
    } catch (error) {
      // Without its primary a replica soon counts as lagging, but it still has what it had.
      const copy = error instanceof Outage && (await askReplica(address, name))
      if (!copy) throw error
      return copy
    }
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

    const loading = load({ domain, short_key: shortKey }, name)
    loads.set(name, loading)
    try {
      const decision = await loading
      if (loads.get(name) !== loading) return decision
      forget(name)
      if (decision) known.set(name, decision)
      else unknownUntil.set(name, startedAt + UNKNOWN_TTL_MS)
      if (decision && recent.needed(name) > 0) provisional.add(name)
      return decision
    } finally {
      if (loads.get(name) === loading) loads.delete(name)
    }
  }

  const wasUnknown = (domain: string, shortKey: string): boolean => unknownUntil.has(nameOf(domain, shortKey))
  return { peek, get, wasUnknown, forget, beginFill, recent, answered }
}
