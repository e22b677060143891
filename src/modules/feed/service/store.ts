import type { Sql } from '../../../platform/db/database.ts'
import type { FeedTables } from '../schema.ts'
import type { ImportedPostRow } from './tables.ts'

/** The id of the post that holds the external id: the row's own, unless another came first. */
export async function claimExternalId(db: Sql<FeedTables>, row: ImportedPostRow): Promise<string> {
  const holder = await db
    .insertInto('imported_posts')
    .values(row)
    .onConflict((c) => c.columns(['author_id', 'external_id']).doUpdateSet({ external_id: row.external_id }))
    .returning('post_id')
    .executeTakeFirstOrThrow()
  return holder.post_id
}
