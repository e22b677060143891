import { hash } from 'node:crypto'
import type { Variant } from '../../../contracts/links/targets.ts'
import { DAY_MS, SECOND_MS } from '../../../platform/clock.ts'
import type { Decision } from './decision.ts'
import { pathOf } from './paths.ts'

const COOKIE = 'tokiba_variant'
const COOKIE_SECONDS = (30 * DAY_MS) / SECOND_MS

function cookieOf({ id }: Variant): string {
  return `${COOKIE}=${hash('sha256', id).slice(0, 12)}`
}

/** The same visitor draws the same variant in every process, and each link draws anew. */
export function drawVariant({ id, variants }: Pick<Decision, 'id' | 'variants'>, visitor: string): Variant | undefined {
  const total = variants.reduce((sum, { weight }) => sum + weight, 0)
  let point = (hash('sha256', `${id} ${visitor}`, 'buffer').readUInt32BE() / 2 ** 32) * total
  return variants.find(({ weight }) => {
    point -= weight
    return point < 0
  })
}

/** The variant that this browser got before, while it still has a share. */
export function rememberedVariant({ variants }: Decision, cookies: string | undefined): Variant | undefined {
  return cookies?.includes(COOKIE) ? variants.find((variant) => cookies.includes(cookieOf(variant))) : undefined
}

/** Keeps a visitor on their variant when their address or the weights change. It names the variant, never them. */
export function variantCookie(link: Decision, variant: Variant): string {
  return `${cookieOf(variant)}; Path=${pathOf(link)}; Max-Age=${COOKIE_SECONDS}; HttpOnly; SameSite=Lax`
}
