import { sql } from 'kysely'
import type { Sql } from '../../platform/db/database.ts'
import type { LinkAddress, LinkRow, LinkTables } from './tables.ts'

type Db = Sql<LinkTables>

export type LinkUpdate = Partial<Omit<LinkRow, keyof LinkAddress | 'id'>>

/** Returns the ids of those whose key was free. The primary key settles races, so there is no read first. */
export async function insertLinksIfFree(db: Db, rows: LinkRow[]): Promise<Set<string>> {
  const inserted = await db
    .insertInto('links')
    .values(rows)
    .onConflict((c) => c.doNothing())
    .returning('id')
    .execute()
  return new Set(inserted.map((row) => row.id))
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

/** Those of the keys that a link has, or had, on any domain. */
export async function findUsedKeys(db: Db, shortKeys: string[]): Promise<Set<string>> {
  const rows = await db.selectFrom('links').select('short_key').where('short_key', 'in', shortKeys).execute()
  return new Set(rows.map((row) => row.short_key))
}

/** Everyone's links that are not deleted, in the order of their keys. Pass the last one to get the next. */
export function scanLinks(db: Db, after: LinkAddress | undefined, limit: number): Promise<LinkRow[]> {
  const query = db.selectFrom('links').selectAll().where('deleted_at', 'is', null)
  return (after ? query.where(sql<boolean>`(short_key, domain) > (${after.short_key}, ${after.domain})`) : query)
    .orderBy('short_key')
    .orderBy('domain')
    .limit(limit)
    .execute()
}

export function findExpiredBy(db: Db, timeMs: number, limit: number): Promise<LinkAddress[]> {
  return db
    .selectFrom('links')
    .select(['short_key', 'domain'])
    .where('expires_at', '<=', timeMs)
    .where('deleted_at', 'is', null)
    .limit(limit)
    .execute()
}

/** Undefined when the link is unknown or deleted. An empty update only holds the row until the transaction ends. */
export function updateLinkRow(
  db: Db,
  { short_key, domain }: LinkAddress,
  update: LinkUpdate,
): Promise<LinkRow | undefined> {
  return db
    .updateTable('links')
    .set({ deleted_at: null, ...update })
    .where((eb) => eb.and({ short_key, domain }))
    .where('deleted_at', 'is', null)
    .returningAll()
    .executeTakeFirst()
}

/** Returns them as they were. One that was taken down stays. */
export function deleteLinkRows(db: Db, rows: Pick<LinkRow, 'id' | 'short_key'>[]): Promise<LinkRow[]> {
  const [keys, ids] = [rows.map((row) => row.short_key), rows.map((row) => row.id)]
  return db
    .deleteFrom('links')
    .where('short_key', 'in', keys)
    .where('id', 'in', ids)
    .where('taken_down_at', 'is', null)
    .returningAll()
    .execute()
}
