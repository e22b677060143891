import { sql } from 'kysely'
import type { Sql } from '../../../platform/db/database.ts'
import type { FeedTables } from '../schema.ts'
import type { ImageRow } from './tables.ts'

type Db = Sql<FeedTables>
export type ImageRef = Pick<ImageRow, 'owner_id' | 'id'>

export async function insertImage(db: Db, row: ImageRow): Promise<void> {
  await db.insertInto('images').values(row).execute()
}

export function findImage(db: Db, { owner_id, id }: ImageRef): Promise<ImageRow | undefined> {
  return db
    .selectFrom('images')
    .selectAll()
    .where((eb) => eb.and({ owner_id, id }))
    .executeTakeFirst()
}

/** Undefined, with nothing changed, unless the image matches all of `match`. */
export function updateImage(
  db: Db,
  match: ImageRef & Partial<Pick<ImageRow, 'kind' | 'state'>>,
  change: Partial<Pick<ImageRow, 'state' | 'post_id' | 'alt'>>,
): Promise<ImageRow | undefined> {
  return db
    .updateTable('images')
    .set(change)
    .where((eb) => eb.and(match))
    .returningAll()
    .executeTakeFirst()
}

export async function deleteImage(db: Db, { owner_id, id }: ImageRef): Promise<boolean> {
  const query = db.deleteFrom('images').where((eb) => eb.and({ owner_id, id }))
  return (await query.executeTakeFirst()).numDeletedRows > 0
}

export function listUnusedBefore(db: Db, timeMs: number, limit: number): Promise<ImageRef[]> {
  return db
    .selectFrom('images')
    .select(['owner_id', 'id'])
    .where('state', '<>', sql.lit('used' as const))
    .where('created_at', '<', timeMs)
    .orderBy('created_at')
    .limit(limit)
    .execute()
}

export async function findUsage(db: Db, ownerId: string): Promise<number> {
  const row = await db.selectFrom('image_usage').select('size_bytes').where('owner_id', '=', ownerId).executeTakeFirst()
  return row?.size_bytes ?? 0
}

/** Returns the new total, and holds it until the transaction ends. */
export async function addToUsage(db: Db, owner_id: string, bytes: number): Promise<number> {
  const row = await db
    .insertInto('image_usage')
    .values({ owner_id, size_bytes: bytes })
    .onConflict((c) =>
      c.column('owner_id').doUpdateSet((eb) => ({ size_bytes: eb('image_usage.size_bytes', '+', bytes) })),
    )
    .returning('size_bytes')
    .executeTakeFirstOrThrow()
  return row.size_bytes
}
