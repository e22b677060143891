import { HOUR_MS } from '../../../platform/clock.ts'
import { addressKey, type DefineRateLimit, type RateLimit } from '../../../platform/limits/rate-limits.ts'
import { hasRole, type User } from '../../accounts/index.ts'

const CREATIONS_PER_HOUR = 100

/** Runs `create` if the caller has room. Only a link that was made counts. */
export type CreationLimit = <Made>(user: User, address: string, create: () => Promise<Made>) => Promise<Made>

export function createCreationLimit(rateLimit: DefineRateLimit): CreationLimit {
  const per = (what: string): RateLimit =>
    rateLimit({
      name: `links.create.${what}`,
      allowed: CREATIONS_PER_HOUR,
      windowMs: HOUR_MS,
      message: `One ${what} may make ${CREATIONS_PER_HOUR} links an hour`,
    })
  const [perAccount, perAddress] = [per('account'), per('address')]

  async function within<Made>(limit: RateLimit, key: string, create: () => Promise<Made>): Promise<Made> {
    try {
      await limit.consume(key)
      return await create()
    } catch (error) {
      await limit.refund(key)
      throw error
    }
  }

  return (user, address, create) =>
    hasRole(user, 'admin')
      ? create()
      : within(perAccount, user.id, () => within(perAddress, addressKey(address), create))
}
