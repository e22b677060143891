import { createHash } from 'node:crypto'
import { unescape as percentDecode } from 'node:querystring'
import { domainToUnicode } from 'node:url'
import { foldForSearch } from '../../../platform/db/search.ts'
import { DEFAULT_DOMAIN } from '../domains/names.ts'
import { tagsOf, targetsOf } from '../manage/row.ts'
import { ANONYMOUS, type LinkRow, type ListingRow, type TaggingRow } from '../tables.ts'

const SEARCHED_TARGET_CHARACTERS = 1000

/** An owner's list has the owner's id, and no id holds a colon. */
export function domainListId(domain: string): string {
  return `domain:${domain}`
}

export function listIdsOf({ owner_id, domain, deleted_at }: LinkRow): string[] {
  if (deleted_at !== null || owner_id === ANONYMOUS) return []
  return domain === DEFAULT_DOMAIN ? [owner_id] : [owner_id, domainListId(domain)]
}

/** Decoding can yield NUL, which not every database stores. */
export function readable(text: string): string {
  return percentDecode(text).replace(/\p{Cc}/gu, ' ')
}

export function hashTarget(target: string): number {
  return createHash('sha256').update(target).digest().readUIntBE(0, 6)
}

/** A target can be found both as it is stored and as a browser shows it. */
function searchTextOf(row: LinkRow): string {
  const stored = targetsOf(row).join(' ').slice(0, SEARCHED_TARGET_CHARACTERS)
  const shown = readable(stored).replace(/\bxn--[a-z\d-]+/g, (label) => domainToUnicode(label))
  return foldForSearch([...new Set([row.short_key, row.title, ...tagsOf(row), stored, shown])].join('\n'))
}

export function listingsOf(row: LinkRow): ListingRow[] {
  const { id: link_id, short_key, domain, is_active, taken_down_at, max_clicks, starts_at, expires_at } = row
  const copied = { link_id, short_key, domain, is_active, taken_down_at, max_clicks, starts_at, expires_at }
  const derived = { target_hash: hashTarget(row.target), search_text: searchTextOf(row) }
  return listIdsOf(row).map((list_id) => ({ list_id, ...copied, ...derived }))
}

export function taggingsOf(row: LinkRow): TaggingRow[] {
  return listIdsOf(row).flatMap((list_id) => tagsOf(row).map((tag) => ({ list_id, tag, link_id: row.id })))
}
