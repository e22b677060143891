import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Page } from '../../../contracts/common.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { LinksContext } from '../context.ts'
import { statusOf } from '../manage/row.ts'
import { findLinksByKeys } from '../store.ts'
import type { LinkRow, LinkTables } from '../tables.ts'
import { findIdBelow, findListings, type Listed, type ListFilter } from './store.ts'

type Reader = Pick<LinksContext, 'db' | 'clock'>

const SLICE_ROWS = 2000
const MAX_SLICES = 600
const ABOVE_EVERY_ID = '~'

export interface PageRequest {
  /** Only links with an id below this. */
  before?: string | undefined
  limit: number
  maxSlices?: number | undefined
}

/** In the same order, without those that were deleted meanwhile. */
export async function loadListed(db: Sql<LinkTables>, listed: Listed[]): Promise<LinkRow[]> {
  const keys = listed.map((item) => item.short_key)
  const byId = new Map((await findLinksByKeys(db, keys)).map((row) => [row.id, row]))
  return listed.flatMap((item) => byId.get(item.link_id) ?? []).filter((row) => row.deleted_at === null)
}

/**
 * Newest first. No index serves a substring, so this reads in slices and lets other work run between them. Past its
 * budget it returns a short page, with a cursor.
 */
export async function findLinkPage(
  { db: { primary: db }, clock }: Reader,
  filter: ListFilter,
  { before = ABOVE_EVERY_ID, limit, maxSlices = MAX_SLICES }: PageRequest,
): Promise<Page<LinkRow>> {
  const nowMs = clock.now()
  const isSifted = Boolean(filter.text || filter.status) || filter.domain !== undefined
  const found: LinkRow[] = []
  for (let slice = 0; slice < maxSlices; slice++) {
    const from = await findIdBelow(db, filter, before, isSifted ? SLICE_ROWS : limit + 1)
    const listed = await findListings(db, filter, { before, from: from ?? '' }, nowMs, limit + 1)
    const rows = await loadListed(db, listed)
    found.push(...rows.filter((row) => !filter.status || statusOf(row, nowMs) === filter.status))
    if (found.length > limit) return { items: found.slice(0, limit), next_cursor: found[limit - 1]?.id ?? null }
    const reached = listed[limit]?.link_id ?? from
    if (!reached) return { items: found, next_cursor: null }
    before = reached
    await nextTurn()
  }
  return { items: found, next_cursor: before }
}

/** Every link that passes the filter, newest first, in batches that are never empty. */
export async function* walkLinks(links: Reader, filter: ListFilter, limit = 200): AsyncGenerator<LinkRow[]> {
  let before: string | undefined
  do {
    const { items, next_cursor } = await findLinkPage(links, filter, { before, limit })
    if (items.length > 0) yield items
    before = next_cursor ?? undefined
    await nextTurn()
  } while (before)
}
