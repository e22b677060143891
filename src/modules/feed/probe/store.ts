import { sql } from 'kysely'
import type { Sql } from '../../../platform/db/database.ts'
import { shardedTables } from '../../../platform/db/placement.ts'
import { type FeedTables, feedSchema } from '../schema.ts'
import { PROBE_IDS } from './cast.ts'

type Db = Sql<FeedTables>

export async function addToProbeCount(db: Db, name: string): Promise<void> {
  await db
    .insertInto('probe_counts')
    .values({ name, total: 1 })
    .onConflict((c) => c.column('name').doUpdateSet((eb) => ({ total: eb('probe_counts.total', '+', 1) })))
    .execute()
}

export async function readProbeCounts(db: Db): Promise<Map<string, number>> {
  return new Map((await db.selectFrom('probe_counts').selectAll().execute()).map(({ name, total }) => [name, total]))
}

export async function countInboxEntries(db: Db, readerId: string): Promise<number> {
  return (await db.selectFrom('inbox_entries').select('post_id').where('viewer_id', '=', readerId).execute()).length
}

/** Whatever the feed keeps about a person is sharded by that person, so this also covers tables that are added later. */
export async function deleteProbeRows(db: Db): Promise<void> {
  for (const { name, key } of shardedTables(feedSchema.placements).toReversed()) {
    await db
      .deleteFrom(name as keyof FeedTables)
      .where(sql.ref(key), '>=', PROBE_IDS.from)
      .where(sql.ref(key), '<', PROBE_IDS.below)
      .execute()
  }
}
