import { toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { AccountPlan, Allowance } from '../../../contracts/links/limits.ts'
import { HOUR_MS } from '../../../platform/clock.ts'
import { addressKey } from '../../../platform/limits/rate-limits.ts'
import type { Platform } from '../../../platform/platform.ts'
import type { User } from '../../accounts/index.ts'
import { DEFAULT_DOMAIN, hostOf } from '../domains/names.ts'
import { isStandard, type PlansContext, planOf } from './plans.ts'

export interface CreationLimit {
  /** Runs `create` if the caller has room for a link. If it is refused or fails, nothing counts. */
  within<Result>(user: User | undefined, address: string, create: () => Promise<Result>): Promise<Result>
  allowance(user: User | undefined, address: string): Promise<Allowance>
  /** Whether an admin has set its limit to 0. */
  isBarred(user: User): Promise<boolean>
}

interface Quota {
  holder: 'account' | 'address'
  key: string
  allowed: number
}

export function createCreationLimit(platform: Platform, plans: PlansContext): CreationLimit {
  const { rateLimit, settings, clock } = platform
  const { allowsAnonymous, creationsPerHour } = settings.links
  const counter = rateLimit({ name: 'links.create', allowed: creationsPerHour.free, windowMs: HOUR_MS, message: '' })

  function quotasOf(account: AccountPlan | undefined, address: string): Quota[] {
    if (!settings.rateLimits || account?.per_hour === null) return []
    const ofAddress: Quota = { holder: 'address', key: `@${addressKey(address)}`, allowed: creationsPerHour.address }
    if (!account) return [ofAddress]
    const own: Quota = { holder: 'account', key: account.user.id, allowed: account.per_hour }
    return isStandard(account) ? [own, ofAddress] : [own]
  }

  async function take({ holder, key, allowed }: Quota): Promise<void> {
    try {
      await counter.consume(key, allowed)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      throw new Refusal('rate_limited', `This ${holder} may make ${allowed} links an hour`, error.options)
    }
  }

  return {
    async within(user, address, create) {
      if (!user && !allowsAnonymous) throw new Refusal('unauthenticated')
      const charged: Quota[] = []
      try {
        for (const quota of quotasOf(user && (await planOf(plans, user)), address)) {
          charged.push(quota)
          await take(quota)
        }
        return await create()
      } catch (error) {
        for (const { key } of charged) await counter.refund(key)
        throw error
      }
    },

    isBarred: async (user) => settings.rateLimits && (await planOf(plans, user)).per_hour === 0,

    async allowance(user, address) {
      const account = user && (await planOf(plans, user))
      const quotas = quotasOf(account, address)
      const states = await Promise.all(
        quotas.map(async ({ key, allowed }) => ({ key, left: Math.max(0, allowed - (await counter.used(key))) })),
      )
      const [tightest] = states.sort((a, b) => a.left - b.left)
      const resetsInMs = tightest ? await counter.resetsInMs(tightest.key) : 0
      return {
        may_create: user !== undefined || allowsAnonymous,
        default_domain: hostOf(DEFAULT_DOMAIN, platform.publicUrl()),
        plan: account?.plan ?? null,
        per_hour: quotas[0]?.allowed ?? null,
        remaining: tightest?.left ?? null,
        resets_at: resetsInMs > 0 ? toTime(clock.now() + resetsInMs) : null,
      }
    },
  }
}
