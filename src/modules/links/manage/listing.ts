import { unescape as percentDecode } from 'node:querystring'
import { domainToUnicode } from 'node:url'
import { foldForSearch } from '../../../platform/db/search.ts'
import { isOnServer } from '../domains/names.ts'
import type { LinkRow, ListingRow } from '../tables.ts'

const SEARCHED_TARGET_CHARACTERS = 1000

/** Decoding can yield NUL, which not every database stores. */
function readable(text: string): string {
  return percentDecode(text).replace(/\p{Cc}/gu, ' ')
}

/** A target can be found both as it is stored and as a browser shows it. */
export function listingOf({ id, owner_id, short_key, domain, title, target }: LinkRow): ListingRow {
  const { hostname } = new URL(target)
  const stored = target.slice(0, SEARCHED_TARGET_CHARACTERS)
  const shown = readable(stored).replace(hostname, () => domainToUnicode(hostname))
  const search_text = foldForSearch([...new Set([short_key, title, stored, shown])].join('\n'))
  return { owner_id, link_id: id, short_key, domain, search_text }
}

/** The key, if what was typed is a whole short link. */
export function keyInSearch(text: string, ownOrigins: string[]): string | undefined {
  const url = URL.parse(text)
  if (!url || !isOnServer(url, ownOrigins)) return undefined
  return /^\/[^/]+$/.test(url.pathname) ? readable(url.pathname.slice(1)) : undefined
}
