import { HOUR_MS } from '../../../platform/clock.ts'
import { addressKey, type DefineRateLimit, type RateLimit } from '../../../platform/limits/rate-limits.ts'
import { hashToken } from '../secrets.ts'

/** Keeps the site from flooding a mailbox. A mailbox is counted whether or not an account has it. */
export interface MailThrottle {
  verification(userId: string, mailbox: string): Promise<void>
  reset(clientAddress: string, mailbox: string): Promise<void>
}

export function createMailThrottle(rateLimit: DefineRateLimit): MailThrottle {
  const hourly = (name: string, allowed: number): RateLimit =>
    rateLimit({ name, allowed, windowMs: HOUR_MS, message: 'Too many mails were asked for. Wait, then try again' })
  const [verifiers, verified] = [hourly('verify-account', 5), hourly('verify-mailbox', 5)]
  const [resetters, reset] = [hourly('reset-address', 100), hourly('reset-mailbox', 3)]
  return {
    async verification(userId, mailbox) {
      await verifiers.consume(userId)
      await verified.consume(hashToken(mailbox))
    },
    async reset(clientAddress, mailbox) {
      await resetters.consume(addressKey(clientAddress))
      await reset.consume(hashToken(mailbox))
    },
  }
}
