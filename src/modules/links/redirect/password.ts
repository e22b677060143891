import pLimit from 'p-limit'
import { Refusal } from '../../../contracts/errors.ts'
import { HOUR_MS, MINUTE_MS } from '../../../platform/clock.ts'
import type { Database } from '../../../platform/db/database.ts'
import { addressKey, type DefineRateLimit } from '../../../platform/limits/rate-limits.ts'
import { passwordMatches } from '../../accounts/index.ts'
import { findLink } from '../store.ts'
import type { LinkTables } from '../tables.ts'
import type { Decision } from './decision.ts'

export const WRONG_GUESSES = 30
const MAX_WAITING = 1000

/** Refuses with 429 after too many wrong passwords. Right ones never count. */
export type CheckPassword = (link: Decision, password: string, address: string) => Promise<boolean>

export function createPasswordCheck(db: Database<LinkTables>, rateLimit: DefineRateLimit): CheckPassword {
  const message = 'Too many wrong passwords. Wait, then try again'
  const atAddress = rateLimit({ name: 'link-guess-pair', allowed: WRONG_GUESSES, windowMs: 10 * MINUTE_MS, message })
  // More than one address can reach in an hour, so that one person cannot close a link to everyone.
  const anywhere = rateLimit({ name: 'link-guess', allowed: 1000, windowMs: HOUR_MS, message })
  // One at a time: a class that types the right password at once never looks like a burst of failures, and logins,
  // which share the hashing threads, keep their turn.
  const inTurn = pLimit(1)

  async function check(link: Decision, password: string, address: string): Promise<boolean> {
    const pair = `${addressKey(address)} ${link.id}`
    // Counted before the slow check, so that guesses at several processes cannot outrun the limit.
    await atAddress.consume(pair)
    await anywhere.consume(link.id)
    let isWrong = false
    try {
      const row = await findLink(db.primary, { short_key: link.shortKey, domain: link.domain })
      isWrong = !(await passwordMatches(row?.password_hash ?? undefined, password))
      return !isWrong
    } finally {
      // Also when it could not be checked, or trying during an outage would lock people out after it.
      if (!isWrong) await Promise.all([atAddress.refund(pair), anywhere.refund(link.id)])
    }
  }

  return async (link, password, address) => {
    if (inTurn.pendingCount >= MAX_WAITING) throw new Refusal('unavailable', undefined, { retryAfterMs: 10_000 })
    return inTurn(check, link, password, address)
  }
}
