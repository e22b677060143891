import type { Cache } from '../../../platform/cache/cache.ts'
import { type Clock, DAY_MS, MINUTE_MS } from '../../../platform/clock.ts'
import type { Decision } from './decision.ts'

const SHARED_TTL_MS = DAY_MS
const SHARED_PREFIX = 'links:2:'
export const MAX_FILL_AGE_MS = MINUTE_MS

export type Fill = (name: string, decision: Decision) => void

/** Each copy carries the revision up to which it includes every change, so fills and changes may land in any order. */
export interface SharedDecisions {
  /** Undefined unless there is a copy that includes the revision `needed`. It never fails. */
  get(name: string, needed: number): Promise<Decision | undefined>
  /** Call it before reading or writing the primary, and its result with what is there. */
  beginFill(position: number): Fill
  remove(name: string): Promise<void>
}

export function createSharedDecisions(cache: Cache, clock: Clock, onError: (error: unknown) => void): SharedDecisions {
  return {
    async get(name, needed) {
      const text = await cache.get(SHARED_PREFIX + name).catch(onError)
      if (!text) return undefined
      const [revision, decision]: [number, Decision] = JSON.parse(text)
      return revision >= needed ? decision : undefined
    },
    beginFill(position) {
      const startedAt = clock.now()
      return (name, decision) => {
        // Any later, and it could land after the sweep of a change that it missed.
        if (clock.now() - startedAt >= MAX_FILL_AGE_MS) return
        cache.set(SHARED_PREFIX + name, JSON.stringify([position, decision]), SHARED_TTL_MS).catch(onError)
      }
    },
    remove: (name) => cache.delete(SHARED_PREFIX + name),
  }
}
