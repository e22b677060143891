import type { Sql } from '../../platform/db/database.ts'
import { contains } from '../../platform/db/search.ts'
import type { LinkAddress, LinkRow, LinkTables, ListingRow } from './tables.ts'

type Db = Sql<LinkTables>

export type LinkUpdate = Partial<Omit<LinkRow, keyof LinkAddress | 'id' | 'owner_id'>>

/** False when the key is taken. The primary key settles races, so there is no read first. */
export async function insertLinkIfFree(db: Db, row: LinkRow): Promise<boolean> {
  const inserted = await db
    .insertInto('links')
    .values(row)
    .onConflict((c) => c.doNothing())
    .returning('id')
    .executeTakeFirst()
  return inserted !== undefined
}

/** Also finds a deleted link. */
export function findLink(db: Db, { short_key, domain }: LinkAddress): Promise<LinkRow | undefined> {
  return db
    .selectFrom('links')
    .selectAll()
    .where((eb) => eb.and({ short_key, domain }))
    .executeTakeFirst()
}

/** On every domain. */
export async function findLinksByKeys(db: Db, shortKeys: string[]): Promise<LinkRow[]> {
  return shortKeys.length === 0 ? [] : db.selectFrom('links').selectAll().where('short_key', 'in', shortKeys).execute()
}

/** Undefined when the link is unknown, deleted or someone else's. */
export function updateOwnLink(
  db: Db,
  ownerId: string,
  { short_key, domain }: LinkAddress,
  update: LinkUpdate,
): Promise<LinkRow | undefined> {
  return db
    .updateTable('links')
    .set({ deleted_at: null, ...update })
    .where((eb) => eb.and({ short_key, domain, owner_id: ownerId }))
    .where('deleted_at', 'is', null)
    .returningAll()
    .executeTakeFirst()
}

export async function putListing(db: Db, row: ListingRow): Promise<void> {
  await db
    .insertInto('link_listings')
    .values(row)
    .onConflict((c) => c.columns(['owner_id', 'link_id']).doUpdateSet({ search_text: row.search_text }))
    .execute()
}

export async function deleteListing(db: Db, link: LinkRow): Promise<void> {
  await db.deleteFrom('link_listings').where('owner_id', '=', link.owner_id).where('link_id', '=', link.id).execute()
}

export async function hasAnyListing(db: Db): Promise<boolean> {
  return (await db.selectFrom('link_listings').select('link_id').limit(1).executeTakeFirst()) !== undefined
}

export type Listed = Pick<ListingRow, 'link_id' | 'short_key'>

export interface ListingFilter {
  ownerId: string
  /** Only ids below this one. */
  before: string | undefined
  /** Only this id and those above it. */
  from?: string | undefined
  text?: string
  offset?: number
  limit: number
}

/** Newest first. */
export function findListings(db: Db, { ownerId, before, from, text, offset, limit }: ListingFilter): Promise<Listed[]> {
  let query = db
    .selectFrom('link_listings')
    .select(['link_id', 'short_key'])
    .where('owner_id', '=', ownerId)
    .orderBy('link_id', 'desc')
    .limit(limit)
  if (before) query = query.where('link_id', '<', before)
  if (from) query = query.where('link_id', '>=', from)
  if (text) query = query.where(contains('search_text', text))
  if (offset) query = query.offset(offset)
  return query.execute()
}
