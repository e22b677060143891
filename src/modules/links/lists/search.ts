import type { Page } from '../../../contracts/common.ts'
import { firstIdAt } from '../../../platform/ids.ts'
import type { Caller, LinksContext } from '../context.ts'
import { DEFAULT_DOMAIN, isOnServer } from '../domains/names.ts'
import { mayManageLink } from '../manage/access.ts'
import { statusOf, tagsOf } from '../manage/row.ts'
import { findLink, findLinksByKeys } from '../store.ts'
import type { LinkRow } from '../tables.ts'
import { listIdsOf, readable } from './listing.ts'
import type { ListFilter } from './store.ts'
import { findLinkPage, type PageRequest } from './walk.ts'

const SLICES_AFTER_EXACT_KEY = 4
const START_OF_LIST = firstIdAt(Date.UTC(5000, 0))

function passes(row: LinkRow, { tag, status, domain }: ListFilter, nowMs: number): boolean {
  const hasTag = tag === undefined || tagsOf(row).includes(tag)
  return hasTag && (!status || statusOf(row, nowMs) === status) && (domain === undefined || row.domain === domain)
}

/** The link that the text names, if it is a short link, with or without its scheme. */
async function findPasted(links: LinksContext, { user, origin }: Caller, text: string): Promise<LinkRow | undefined> {
  const url = URL.parse(text.includes('://') ? text : `https://${text}`)
  if (!url || url.pathname === '/') return undefined
  const short_key = readable(url.pathname.slice(1).replace(/[/+]$/, '')).normalize('NFC')
  const domain = isOnServer(url, [links.publicUrl(), origin])
    ? DEFAULT_DOMAIN
    : await links.domains.find(url.host, user)
  const row = domain === undefined ? undefined : await findLink(links.db.primary, { short_key, domain })
  return row && (await mayManageLink(links, user, row)) ? row : undefined
}

/** A short link finds that link alone. A whole key comes first, without waiting for a search of the whole list. */
export async function searchLinks(
  links: LinksContext,
  caller: Caller,
  filter: ListFilter,
  page: PageRequest,
): Promise<Page<LinkRow>> {
  const { text = '', listId } = filter
  const isWanted = (row: LinkRow): boolean => passes(row, filter, links.clock.now())

  const pasted = await findPasted(links, caller, text)
  if (pasted) return { items: [pasted].filter(isWanted), next_cursor: null }

  const sameKey = await findLinksByKeys(links.db.primary, [text.normalize('NFC')])
  const exact = sameKey.filter((row) => listIdsOf(row).includes(listId) && isWanted(row)).slice(0, 1)
  const first = page.before ? [] : exact
  if (first.length === page.limit) return { items: first, next_cursor: START_OF_LIST }
  const { items, next_cursor } = await findLinkPage(
    links,
    { ...filter, exceptId: exact[0]?.id },
    first.length === 0 ? page : { limit: page.limit - 1, maxSlices: SLICES_AFTER_EXACT_KEY },
  )
  return { items: [...first, ...items], next_cursor }
}
