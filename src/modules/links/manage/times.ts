import { invalidFields } from '../../../contracts/errors.ts'
import type { LinkChange } from '../../../contracts/links/links.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import type { LinkRow } from '../tables.ts'

type Times = Pick<LinkRow, 'starts_at' | 'expires_at'>

/** RFC 3339 cannot write a later time in UTC. */
const LAST_TIME_MS = Date.UTC(10_000, 0) - 1

function parseTime(time: string): number {
  return Math.max(0, Math.min(Date.parse(time), LAST_TIME_MS))
}

function expiryOf({ expires_in_days, expires_at }: LinkChange, current: number | null, nowMs: number): number | null {
  const field = 'expires_at'
  if (expires_in_days && expires_at) {
    throw invalidFields({ field, code: 'invalid', message: 'Give expires_at or expires_in_days, not both' })
  }
  if (expires_in_days) return nowMs + expires_in_days * DAY_MS
  if (!expires_at) return expires_at === null || expires_in_days === null ? null : current
  const timeMs = parseTime(expires_at)
  // A form sends back the time that it was given, also when that has passed.
  if (timeMs <= nowMs && timeMs !== current) {
    throw invalidFields({ field, code: 'past_time', message: 'This time has passed' })
  }
  return timeMs
}

/** A link's times after a change. */
export function timesOf(change: LinkChange, current: Times, nowMs: number): Times {
  const expires_at = expiryOf(change, current.expires_at, nowMs)
  const unlessGiven = change.starts_at === null ? null : current.starts_at
  const starts_at = change.starts_at ? parseTime(change.starts_at) : unlessGiven
  if (starts_at !== null && expires_at !== null && starts_at >= expires_at) {
    const field = change.starts_at ? 'starts_at' : 'expires_at'
    throw invalidFields({ field, code: 'starts_after_expiry', message: 'A link must start before it expires' })
  }
  return { starts_at, expires_at }
}
