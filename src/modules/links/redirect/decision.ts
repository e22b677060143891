import type { LinkRow } from '../tables.ts'

/** All that a redirect needs. It is cached as JSON, so a new shape needs a new `SHARED_PREFIX`. */
export interface Decision {
  id: string
  shortKey: string
  /** Null when the link is disabled or deleted. */
  target: string | null
  expiresAt: number | null
  forwardsQuery: boolean
}

export function toDecision(row: LinkRow): Decision {
  return {
    id: row.id,
    shortKey: row.short_key,
    target: row.is_active && row.deleted_at === null ? row.target : null,
    expiresAt: row.expires_at,
    forwardsQuery: row.forward_query === 1,
  }
}

export function hasExpired(expiresAt: number | null, nowMs: number): boolean {
  return expiresAt !== null && nowMs >= expiresAt
}

/** Joins the two queries as text: parsing either would change how it is written. */
export function withForwardedQuery(target: string, requestUrl: string): string {
  const visitors = /^[^?#]*\?([^#]+)/.exec(requestUrl)?.[1]
  if (visitors === undefined) return target
  // Node reads a request line as Latin-1, so each character here is one byte.
  const query = visitors.replace(
    /[^!-~]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  )
  const end = target.includes('#') ? target.indexOf('#') : target.length
  const base = target.slice(0, end)
  const start = base.indexOf('?')
  const joint = start === -1 ? '?' : start === end - 1 || base.endsWith('&') ? '' : '&'
  return base + joint + query + target.slice(end)
}
