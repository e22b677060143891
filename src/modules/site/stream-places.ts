import { Refusal } from '../../contracts/errors.ts'
import { MINUTE_MS } from '../../platform/clock.ts'
import { shed } from '../../platform/overload.ts'
import type { Platform } from '../../platform/platform.ts'

const MAX_STREAMS_PER_USER = 20
const STREAMS_PER_REQUEST_PLACE = 10
/** How long the places of a killed process stay taken. */
const PLACE_MS = MINUTE_MS

export interface Place {
  /** Must be called well within a minute, again and again. */
  renew(): void
  leave(): void
}

/** Takes one of an account's places for live streams, which are counted over all processes, or refuses with 429. */
export type TakePlace = (userId: string) => Promise<Place>

export function createStreamPlaces({
  sortedSets,
  clock,
  newId,
  settings,
}: Pick<Platform, 'sortedSets' | 'clock' | 'newId' | 'settings'>): TakePlace {
  /** The bound that is left while the shared count is away. */
  const takenHere = new Map<string, number>()
  let totalHere = 0

  function countHere(userId: string, step: 1 | -1): number {
    totalHere += step
    const count = (takenHere.get(userId) ?? 0) + step
    if (count === 0) takenHere.delete(userId)
    else takenHere.set(userId, count)
    return count
  }

  return async (userId) => {
    if (totalHere >= settings.maxRequests * STREAMS_PER_REQUEST_PLACE) throw shed('streams')
    const key = `site:streams:${userId}`
    const member = newId()
    const hold = (): Promise<void> => sortedSets.put(key, [{ member, score: clock.now() + PLACE_MS }], PLACE_MS)
    const place: Place = {
      renew: () => void hold().catch(() => {}),
      leave() {
        countHere(userId, -1)
        sortedSets.remove(key, member).catch(() => {})
      },
    }
    const here = countHere(userId, 1)
    const everywhere = await Promise.all([sortedSets.removeBelow(key, clock.now()), hold()])
      .then(() => sortedSets.size(key))
      .catch(() => 0)
    if (Math.max(here, everywhere) <= MAX_STREAMS_PER_USER) return place
    place.leave()
    throw new Refusal('rate_limited', `One account may hold ${MAX_STREAMS_PER_USER} streams`, { retryAfterMs: 5000 })
  }
}
