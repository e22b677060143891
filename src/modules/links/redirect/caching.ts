import { SECOND_MS } from '../../../platform/clock.ts'
import { type Decision, hasChoice, isGated } from './decision.ts'

const CDN_SECONDS = 300

/** The same answer for everyone, and nothing to note. */
function isShareable(link: Decision): boolean {
  return !link.countsClicks && !isGated(link) && !hasChoice(link)
}

export function redirectStatus(link: Decision): 301 | 302 {
  return isShareable(link) && !link.isAlias && link.expiresAt === null ? 301 : 302
}

/** Browsers keep nothing: their time would be added to a proxy's, and a 301 with no limit is kept for ever. */
export function cacheControl(link: Decision, nowMs: number): string {
  if (!isShareable(link)) return 'no-store'
  // One second less, since a cache that counts in whole seconds also serves during the last one.
  const left = link.expiresAt === null ? CDN_SECONDS : Math.floor((link.expiresAt - nowMs) / SECOND_MS) - 1
  return left > 0 ? `public, max-age=0, s-maxage=${Math.min(left, CDN_SECONDS)}` : 'no-store'
}
