import type { Page } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { LinkQuery, LinkStats } from '../../../contracts/links/links.ts'
import { idCursor } from '../../../platform/paging.ts'
import type { User } from '../../accounts/index.ts'
import type { Caller, LinksContext } from '../context.ts'
import { searchLinks } from '../lists/search.ts'
import { findLinkPage } from '../lists/walk.ts'
import type { LinkAddress } from '../tables.ts'
import { filterFor, requireLink } from './access.ts'
import { withStats } from './present.ts'

export async function readLink(links: LinksContext, user: User, address: LinkAddress): Promise<LinkStats> {
  const [stats] = await withStats(links, [await requireLink(links, user, address)])
  if (!stats) throw new Refusal('link_not_found')
  return stats
}

export async function listLinks(links: LinksContext, caller: Caller, query: LinkQuery): Promise<Page<LinkStats>> {
  const filter = await filterFor(links, caller.user, query)
  const page = { before: idCursor(query.cursor), limit: query.limit }
  const { items, next_cursor } = await (query.q
    ? searchLinks(links, caller, filter, page)
    : findLinkPage(links, filter, page))
  return { items: await withStats(links, items), next_cursor }
}
