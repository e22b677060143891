import type { Sql } from '../../../platform/db/database.ts'
import type { FeedTables } from '../schema.ts'
import type { SharedItemRow, SharerRow } from './tables.ts'

type Db = Sql<FeedTables>

export async function findSharers(db: Db, authorIds: string[]): Promise<SharerRow[]> {
  if (authorIds.length === 0) return []
  return db.selectFrom('activity_sharers').selectAll().where('author_id', 'in', authorIds).execute()
}

export async function insertSharerIfNew(db: Db, author_id: string): Promise<void> {
  await db
    .insertInto('activity_sharers')
    .values({ author_id, solves_since: null, results_since: null, digest_id: null })
    .onConflict((c) => c.doNothing())
    .execute()
}

/** The row as it is now. No other transaction that holds it runs until this one ends. */
export function holdSharer(db: Db, authorId: string): Promise<SharerRow | undefined> {
  const hold = db.updateTable('activity_sharers').set((eb) => ({ digest_id: eb.ref('digest_id') }))
  return hold.where('author_id', '=', authorId).returningAll().executeTakeFirst()
}

export async function updateSharer(
  db: Db,
  authorId: string,
  change: Partial<Omit<SharerRow, 'author_id'>>,
): Promise<void> {
  await db.updateTable('activity_sharers').set(change).where('author_id', '=', authorId).execute()
}

/** False when it was shared before. */
export async function claimItem(db: Db, row: SharedItemRow): Promise<boolean> {
  const claimed = await db
    .insertInto('activity_items')
    .values(row)
    .onConflict((c) => c.doNothing())
    .returning('item_id')
    .executeTakeFirst()
  return claimed !== undefined
}
