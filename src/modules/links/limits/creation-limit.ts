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
  /** Runs `create` if the caller has room for `count` links. If it is refused or fails, nothing counts. */
  within<Result>(user: User | undefined, address: string, count: number, create: () => Promise<Result>): Promise<Result>
  allowance(user: User | undefined, address: string): Promise<Allowance>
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

  async function take({ holder, key, allowed }: Quota, count: number): Promise<void> {
    try {
      await counter.consume(key, allowed, count)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      const batch = count > 1 ? `, and there is no room for ${count} more` : ''
      throw new Refusal('rate_limited', `This ${holder} may make ${allowed} links an hour${batch}`, error.options)
    }
  }

  return {
    async within(user, address, count, create) {
      if (!user && !allowsAnonymous) throw new Refusal('unauthenticated')
      const charged: Quota[] = []
      try {
        for (const quota of quotasOf(user && (await planOf(plans, user)), address)) {
          charged.push(quota)
          await take(quota, count)
        }
        return await create()
      } catch (error) {
        for (const { key } of charged) await counter.refund(key, count)
        throw error
      }
    },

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
