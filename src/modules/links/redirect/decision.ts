import type { Rule, Variant } from '../../../contracts/links/targets.ts'
import { rulesOf, variantsOf } from '../manage/row.ts'
import type { LinkRow } from '../tables.ts'

/** Why a link leads nowhere. A visitor is not told whether it was disabled or deleted. */
export type Closure = 'taken_down' | 'withdrawn' | 'expired' | 'exhausted' | 'scheduled'

/** All that a redirect needs. It is cached as JSON, so a new shape needs a new `SHARED_PREFIX`. */
export interface Decision {
  id: string
  shortKey: string
  domain: string
  ownerId: string
  /** What closes it whatever the time. */
  closure: Closure | null
  startsAt: number | null
  expiresAt: number | null
  target: string
  variants: Variant[]
  rules: Rule[]
  forwardsQuery: boolean
  countsClicks: boolean
  isAlias: boolean
  /** The hash itself stays out of the caches. */
  hasPassword: boolean
  hasClickLimit: boolean
  forcesPreview: boolean
}

function lastingClosure(row: LinkRow): Closure | null {
  if (row.taken_down_at !== null) return 'taken_down'
  if (!row.is_active || row.deleted_at !== null) return 'withdrawn'
  return row.max_clicks !== null && row.used_clicks >= row.max_clicks ? 'exhausted' : null
}

export function toDecision(row: LinkRow): Decision {
  return {
    id: row.id,
    shortKey: row.short_key,
    domain: row.domain,
    ownerId: row.owner_id,
    closure: lastingClosure(row),
    startsAt: row.starts_at,
    expiresAt: row.expires_at,
    target: row.target,
    variants: variantsOf(row).filter(({ weight }) => weight > 0),
    rules: rulesOf(row),
    forwardsQuery: row.forward_query === 1,
    countsClicks: row.counts_clicks === 1,
    isAlias: row.is_alias === 1,
    hasPassword: row.password_hash !== null,
    hasClickLimit: row.max_clicks !== null,
    forcesPreview: row.forces_preview === 1,
  }
}

/** The times are compared on every visit, so no cache can move them. */
export function closureAt(link: Decision, nowMs: number): Closure | undefined {
  if (link.closure) return link.closure
  if (link.expiresAt !== null && nowMs >= link.expiresAt) return 'expired'
  return link.startsAt !== null && nowMs < link.startsAt ? 'scheduled' : undefined
}

/** Whether a visitor may have to pass something first. */
export function isGated(link: Decision): boolean {
  return link.hasPassword || link.hasClickLimit || link.forcesPreview
}

export function hasChoice(link: Decision): boolean {
  return link.rules.length > 0 || link.variants.length > 0
}
