import { setTimeout as sleep } from 'node:timers/promises'
import { type Clock, SECOND_MS } from '../../../platform/clock.ts'

export const FRESH_MS = SECOND_MS
const MAX_WAIT_MS = 500

/** Says how far this process's caches can be trusted, by when it last read the log of changes to its end. */
export interface Freshness {
  /** Until then a cached link may be served. A plain number, since every redirect reads it. */
  trustedUntil: number
  /** When the last whole reading began. */
  confirmedAt: number
  /** Runs one reading of the log. */
  during(read: () => Promise<void>): Promise<void>
  /** Waits briefly for `catchUp` if the last reading is too old. In an outage nobody waits. */
  settle(catchUp: () => Promise<void>): Promise<void>
}

/** `outageMs` is how long the caches go on while the log cannot be read. */
export function createFreshness(clock: Clock, outageMs: number): Freshness {
  let isCutOff = false
  let settling: Promise<void> | undefined

  function setCutOff(value: boolean): void {
    isCutOff = value
    freshness.trustedUntil = freshness.confirmedAt + Math.max(FRESH_MS, isCutOff ? outageMs : 0)
  }

  async function wait(catchUp: () => Promise<void>): Promise<void> {
    await Promise.race([catchUp(), sleep(MAX_WAIT_MS, undefined, { ref: false })])
    if (clock.now() >= freshness.trustedUntil) setCutOff(true)
    settling = undefined
  }

  const freshness: Freshness = {
    trustedUntil: 0,
    confirmedAt: 0,
    async during(read) {
      const startedAt = clock.now()
      try {
        await read()
      } catch (error) {
        setCutOff(true)
        throw error
      }
      freshness.confirmedAt = startedAt
      // A slow reading ends no outage, or visitors would wait for each of the next ones.
      setCutOff(isCutOff && clock.now() - startedAt >= MAX_WAIT_MS)
    },
    async settle(catchUp) {
      if (isCutOff || clock.now() < freshness.trustedUntil) return
      settling ??= wait(catchUp)
      await settling
    },
  }
  return freshness
}
