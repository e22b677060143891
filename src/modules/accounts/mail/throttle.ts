import { HOUR_MS } from '../../../platform/clock.ts'
import { addressKey, type DefineRateLimit, type RateLimit } from '../../../platform/limits/rate-limits.ts'
import { hashToken } from '../secrets.ts'
import type { Notice } from './letters.ts'

const NOTICES_PER_HOUR = 5
/** A class of 200 behind one address, with second tries. */
const PER_CLIENT = 300
const VERIFICATIONS_IN_ALL = 1000

/** Keeps the site from flooding a mailbox. A mailbox is counted whether or not an account has it. */
export interface MailThrottle {
  /** The only mail that anyone can send to a stranger, so it has a limit for the whole site, which resets do not share. */
  verification(userId: string, clientAddress: string, mailbox: string): Promise<void>
  reset(clientAddress: string, mailbox: string): Promise<void>
  /** False once there were too many. It never refuses, or a thief could keep the owner from changing the password. */
  allowsNotice(userId: string, kind: Notice): Promise<boolean>
}

/** Many providers deliver `a.b+tag@` to `ab@`, so one mailbox has any number of spellings. */
function plainMailbox(mailbox: string): string {
  return mailbox.replace(/^[^@]*/, (local) => local.replace(/\+.*|\./g, ''))
}

export function createMailThrottle(rateLimit: DefineRateLimit): MailThrottle {
  const hourly = (name: string, allowed: number): RateLimit =>
    rateLimit({ name, allowed, windowMs: HOUR_MS, message: 'Too many mails were asked for. Wait, then try again' })
  const [verifiers, verified] = [hourly('verify-account', 5), hourly('verify-mailbox', 5)]
  const [clients, site] = [hourly('verify-address', PER_CLIENT), hourly('verify-site', VERIFICATIONS_IN_ALL)]
  const [resetters, reset] = [hourly('reset-address', PER_CLIENT), hourly('reset-mailbox', 3)]
  const notices = hourly('account-notice', NOTICES_PER_HOUR)
  return {
    async verification(userId, clientAddress, mailbox) {
      // Refused uses count too, so the narrow limits come first: one client must not use up the site's.
      await verifiers.consume(userId)
      await verified.consume(hashToken(plainMailbox(mailbox)))
      await clients.consume(addressKey(clientAddress))
      await site.consume('all')
    },
    async reset(clientAddress, mailbox) {
      await resetters.consume(addressKey(clientAddress))
      await reset.consume(hashToken(mailbox))
    },
    async allowsNotice(userId, kind) {
      const key = `${kind} ${userId}`
      await notices.consume(key, Number.POSITIVE_INFINITY)
      return (await notices.used(key)) <= NOTICES_PER_HOUR
    },
  }
}
