import { invalidFields } from '../../../contracts/errors.ts'
import type { Expiry } from '../../../contracts/links/links.ts'
import { DAY_MS } from '../../../platform/clock.ts'

/** RFC 3339 cannot write a later time in UTC. */
const LAST_TIME_MS = Date.UTC(10_000, 0) - 1

/** Null for never, and undefined when the request does not say. */
export function expiryOf({ expires_in_days, expires_at }: Expiry, nowMs: number): number | null | undefined {
  const field = 'expires_at'
  if (expires_in_days && expires_at) {
    throw invalidFields({ field, code: 'invalid', message: 'Give expires_at or expires_in_days, not both' })
  }
  if (expires_in_days) return nowMs + expires_in_days * DAY_MS
  if (!expires_at) return expires_at === null || expires_in_days === null ? null : undefined
  const timeMs = Date.parse(expires_at)
  if (timeMs <= nowMs) throw invalidFields({ field, code: 'past_time', message: 'This time has passed' })
  return Math.min(timeMs, LAST_TIME_MS)
}
