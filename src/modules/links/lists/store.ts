import { type Expression, type ExpressionBuilder, expressionBuilder, type SqlBool, sql } from 'kysely'
import type { LinkStatus } from '../../../contracts/links/links.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { contains } from '../../../platform/db/search.ts'
import type { LinkTables, ListingRow } from '../tables.ts'

type Db = Sql<LinkTables>
type Listings = ExpressionBuilder<LinkTables, 'link_listings'>

export type Listed = Pick<ListingRow, 'link_id' | 'short_key' | 'domain'>
const LISTED = ['link_listings.link_id', 'short_key', 'domain'] as const

export interface ListFilter {
  /** An account's id, or a `domainListId`. */
  listId: string
  tag?: string | undefined
  /** In its stored form. */
  domain?: string | undefined
  status?: LinkStatus | undefined
  text?: string | undefined
  exceptId?: string | undefined
}

/** The ids below `before`, down to `from` itself. */
export interface IdRange {
  before: string
  from: string
}

export async function insertListings(db: Db, rows: ListingRow[]): Promise<void> {
  await db.insertInto('link_listings').values(rows).execute()
}

export async function deleteListings(db: Db, listId: string, linkIds: string[]): Promise<void> {
  await db.deleteFrom('link_listings').where('list_id', '=', listId).where('link_id', 'in', linkIds).execute()
}

export async function hasAnyListing(db: Db): Promise<boolean> {
  return (await db.selectFrom('link_listings').select('link_id').limit(1).executeTakeFirst()) !== undefined
}

/** The id that lies `count` entries below `before` in a list, or among those of it that have the tag. */
export async function findIdBelow(
  db: Db,
  { listId, tag }: ListFilter,
  before: string,
  count: number,
): Promise<string | undefined> {
  const row = await db
    .selectFrom(tag === undefined ? 'link_listings' : 'link_taggings')
    .select('link_id')
    .where((eb) => eb.and({ list_id: listId, ...(tag !== undefined && { tag }) }))
    .where('link_id', '<', before)
    .orderBy('link_id', 'desc')
    .limit(1)
    .offset(count - 1)
    .executeTakeFirst()
  return row?.link_id
}

/** It lets through more than has the status: a visit spends a click without touching the listing. */
function mayHave(eb: Listings, status: LinkStatus, nowMs: number): Expression<SqlBool> {
  if (status === 'taken_down') return eb('taken_down_at', 'is not', null)
  const standing = eb('taken_down_at', 'is', null).and('is_active', '=', status === 'disabled' ? 0 : 1)
  if (status === 'disabled') return standing
  if (status === 'expired') return standing.and('expires_at', '<=', nowMs)
  const lasting = standing.and(eb('expires_at', 'is', null).or('expires_at', '>', nowMs))
  if (status === 'exhausted') return lasting.and('max_clicks', 'is not', null)
  if (status === 'scheduled') return lasting.and('starts_at', '>', nowMs)
  return lasting.and(eb('starts_at', 'is', null).or('starts_at', '<=', nowMs))
}

function conditionsOf(
  eb: Listings,
  { domain, status, text, exceptId }: ListFilter,
  nowMs: number,
): Expression<SqlBool> {
  return eb.and([
    ...(domain === undefined ? [] : [eb('domain', '=', domain)]),
    ...(status ? [mayHave(eb, status, nowMs)] : []),
    ...(text ? [contains('search_text', text)] : []),
    ...(exceptId ? [eb('link_listings.link_id', '!=', exceptId)] : []),
  ])
}

function isIn(column: string, { before, from }: IdRange): Expression<SqlBool> {
  return sql`${sql.ref(column)} < ${before} and ${sql.ref(column)} >= ${from}`
}

/** Newest first. With a tag, it reads only the listings that have it. */
export function findListings(
  db: Db,
  filter: ListFilter,
  range: IdRange,
  nowMs: number,
  limit: number,
): Promise<Listed[]> {
  const { listId, tag } = filter
  const conditions = conditionsOf(expressionBuilder(), filter, nowMs)
  if (tag === undefined) {
    return db
      .selectFrom('link_listings')
      .select(LISTED)
      .where('list_id', '=', listId)
      .where(isIn('link_id', range))
      .where(conditions)
      .orderBy('link_id', 'desc')
      .limit(limit)
      .execute()
  }
  // SQLite keeps the order of a cross join. PostgreSQL chooses by how common the tag is, so both sides get the range.
  return db
    .selectFrom('link_taggings as t')
    .crossJoin('link_listings')
    .select(LISTED)
    .where((eb) => eb.and({ 't.list_id': listId, 't.tag': tag }))
    .whereRef('t.list_id', '=', 'link_listings.list_id')
    .whereRef('t.link_id', '=', 'link_listings.link_id')
    .where(isIn('t.link_id', range))
    .where(isIn('link_listings.link_id', range))
    .where(conditions)
    .orderBy('t.link_id', 'desc')
    .limit(limit)
    .execute()
}

/** Newest first. */
export function findListingsByTarget(db: Db, listId: string, targetHash: number, limit: number): Promise<Listed[]> {
  return db
    .selectFrom('link_listings')
    .select(LISTED)
    .where('list_id', '=', listId)
    .where('target_hash', '=', targetHash)
    .orderBy('link_id', 'desc')
    .limit(limit)
    .execute()
}
