import { setTimeout as sleep } from 'node:timers/promises'
import { LRUCache } from 'lru-cache'
import { Refusal } from '../../../contracts/errors.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import { addressKey } from '../../../platform/limits/rate-limits.ts'
import type { Platform } from '../../../platform/platform.ts'

export const MISSES_PER_MINUTE = 300
const DELAY_MS = 500
const MAX_GUESSERS = 10_000
const MESSAGE = 'Too many unknown links were asked for from this address'

/** Runs a look-up. Undefined is a miss, which is refused with 429 once the address has had too many. */
export type MissLimit = <Found>(address: string, lookUp: () => Promise<Found | undefined>) => Promise<Found | undefined>

/**
 * A classroom shares its address with whoever guesses keys there, so a link that exists is never refused. The look-ups
 * of such an address wait instead, all alike, so that giving up early tells a guesser nothing.
 */
export function createMissLimit({ rateLimit, clock }: Pick<Platform, 'rateLimit' | 'clock'>): MissLimit {
  const misses = rateLimit({ name: 'link-misses', allowed: MISSES_PER_MINUTE, windowMs: MINUTE_MS, message: MESSAGE })
  const slowedUntil = new LRUCache<string, number>({ max: MAX_GUESSERS })

  return async (address, lookUp) => {
    // Reading an address costs more than most look-ups, and mostly nobody is slowed.
    const until = slowedUntil.size > 0 ? slowedUntil.get(addressKey(address)) : undefined
    const retryAfterMs = (until ?? 0) - clock.now()
    if (retryAfterMs > 0) await sleep(DELAY_MS)
    const found = await lookUp()
    if (found !== undefined) return found
    if (retryAfterMs > 0) throw new Refusal('rate_limited', MESSAGE, { retryAfterMs })
    const key = addressKey(address)
    slowedUntil.delete(key)
    await misses.consume(key).catch((error: unknown) => {
      if (error instanceof Refusal) slowedUntil.set(key, clock.now() + (error.options.retryAfterMs ?? 0))
      throw error
    })
    return undefined
  }
}
