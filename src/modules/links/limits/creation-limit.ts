import { toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { AccountPlan, Allowance } from '../../../contracts/links/limits.ts'
import { HOUR_MS } from '../../../platform/clock.ts'
import { addressKey } from '../../../platform/limits/rate-limits.ts'
import type { Platform } from '../../../platform/platform.ts'
import type { User } from '../../accounts/index.ts'
import { isStandard, type PlansContext, planOf } from './plans.ts'

export interface CreationLimit {
  /** Runs `create` if the caller has room for `count` links. Only those that were made count: `madeOf` says how many. */
  within<Result>(
    user: User | undefined,
    address: string,
    count: number,
    create: () => Promise<Result>,
    madeOf?: (result: Result) => number,
  ): Promise<Result>
  allowance(user: User | undefined, address: string): Promise<Allowance>
}

interface Quota {
  holder: 'account' | 'address'
  key: string
  allowed: number
}

export function createCreationLimit({ rateLimit, settings, clock }: Platform, plans: PlansContext): CreationLimit {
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
    async within(user, address, count, create, madeOf = () => count) {
      if (!user && !allowsAnonymous) throw new Refusal('unauthenticated')
      const charged: Quota[] = []
      let made = 0
      try {
        for (const quota of quotasOf(user && (await planOf(plans, user)), address)) {
          charged.push(quota)
          await take(quota, count)
        }
        const result = await create()
        made = madeOf(result)
        return result
      } finally {
        if (made < count) for (const { key } of charged) await counter.refund(key, count - made)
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
        plan: account?.plan ?? null,
        per_hour: quotas[0]?.allowed ?? null,
        remaining: tightest?.left ?? null,
        resets_at: resetsInMs > 0 ? toTime(clock.now() + resetsInMs) : null,
      }
    },
  }
}
