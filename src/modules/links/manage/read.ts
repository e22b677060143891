import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Page } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { LinkQuery, LinkStats } from '../../../contracts/links/links.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import type { User } from '../../accounts/index.ts'
import { findTotals } from '../clicks/store.ts'
import type { Caller, LinksContext } from '../context.ts'
import { findLink, findLinksByKeys, findListings, type Listed, type ListingFilter } from '../store.ts'
import type { LinkAddress, LinkRow, LinkTables } from '../tables.ts'
import { keyInSearch } from './listing.ts'
import { toLink, withClicks } from './present.ts'

const SEARCH_SLICE_ROWS = 2000
const MAX_SEARCH_SLICES = 100

function isOwn(row: LinkRow | undefined, user: User): row is LinkRow {
  return row?.owner_id === user.id && row.deleted_at === null
}

async function withStats({ clickDb, clock, publicUrl }: LinksContext, rows: LinkRow[]): Promise<LinkStats[]> {
  const keys = rows.map((row) => row.short_key)
  const totals = new Map((await findTotals(clickDb.stale, keys)).map((total) => [total.link_id, total]))
  return rows.map((row) => withClicks(toLink(row, publicUrl(), clock.now()), totals.get(row.id)))
}

export async function readStats(links: LinksContext, user: User, address: LinkAddress): Promise<LinkStats> {
  const row = await findLink(links.db.primary, address)
  const [stats] = await withStats(links, isOwn(row, user) ? [row] : [])
  if (!stats) throw new Refusal('link_not_found')
  return stats
}

function pageOfListings(rows: Listed[], limit: number): Page<Listed> {
  return toPage(
    rows,
    limit,
    (row) => row.link_id,
    (row) => row,
  )
}

/** No index serves a substring, so this reads in slices. Past its budget it returns a short page, with a cursor. */
async function search(db: Sql<LinkTables>, filter: ListingFilter): Promise<Page<Listed>> {
  const { ownerId, limit } = filter
  const found: Listed[] = []
  let { before } = filter
  for (let slice = 0; slice < MAX_SEARCH_SLICES; slice++) {
    const [last] = await findListings(db, { ownerId, before, offset: SEARCH_SLICE_ROWS - 1, limit: 1 })
    found.push(...(await findListings(db, { ...filter, before, from: last?.link_id, limit: limit + 1 - found.length })))
    if (!last || found.length > limit) return pageOfListings(found, limit)
    before = last.link_id
    await nextTurn()
  }
  return { items: found, next_cursor: before ?? null }
}

export async function listLinks(
  links: LinksContext,
  { user, origin }: Caller,
  { q, cursor, limit }: LinkQuery,
): Promise<Page<LinkStats>> {
  const db = links.db.primary
  const filter = { ownerId: user.id, before: idCursor(cursor), limit }
  const { items, next_cursor } = q
    ? await search(db, { ...filter, text: keyInSearch(q, [links.publicUrl(), origin]) ?? q })
    : pageOfListings(await findListings(db, { ...filter, limit: limit + 1 }), limit)
  const keys = items.map((item) => item.short_key)
  const byId = new Map((await findLinksByKeys(db, keys)).map((row) => [row.id, row]))
  const rows = items.map((item) => byId.get(item.link_id)).filter((row) => isOwn(row, user))
  return { items: await withStats(links, rows), next_cursor }
}
