import type { Sql } from '../../../platform/db/database.ts'
import type { LinkTables, TaggingRow, TagRow } from '../tables.ts'

type Db = Sql<LinkTables>
type TagOfList = Pick<TagRow, 'list_id' | 'tag'>

export async function insertTaggings(db: Db, rows: TaggingRow[]): Promise<void> {
  await db.insertInto('link_taggings').values(rows).execute()
}

export async function deleteTaggings(db: Db, { list_id, tag }: TagOfList, linkIds: string[]): Promise<void> {
  await db
    .deleteFrom('link_taggings')
    .where((eb) => eb.and({ list_id, tag }))
    .where('link_id', 'in', linkIds)
    .execute()
}

export async function addToTagCounts(db: Db, changes: TagRow[]): Promise<void> {
  await db
    .insertInto('link_tags')
    .values(changes)
    .onConflict((c) =>
      c.columns(['list_id', 'tag']).doUpdateSet((eb) => ({
        link_count: eb('link_tags.link_count', '+', eb.ref('excluded.link_count')),
      })),
    )
    .execute()
}

export async function deleteTagIfUnused(db: Db, { list_id, tag }: TagOfList): Promise<void> {
  await db
    .deleteFrom('link_tags')
    .where((eb) => eb.and({ list_id, tag, link_count: 0 }))
    .execute()
}

export function findTags(db: Db, listId: string, after: string, limit: number): Promise<TagRow[]> {
  return db
    .selectFrom('link_tags')
    .selectAll()
    .where('list_id', '=', listId)
    .where('tag', '>', after)
    .orderBy('tag')
    .limit(limit)
    .execute()
}
