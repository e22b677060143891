import type { Sql } from '../../../platform/db/database.ts'
import type { SiteTables } from '../tables.ts'
import type { AnnouncementRow } from './tables.ts'

type Db = Sql<SiteTables>

export type Place = Pick<AnnouncementRow, 'is_pinned' | 'id'>

export async function insertAnnouncement(db: Db, row: AnnouncementRow): Promise<void> {
  await db.insertInto('site_announcements').values(row).execute()
}

export function findAnnouncement(db: Db, id: string): Promise<AnnouncementRow | undefined> {
  return db.selectFrom('site_announcements').selectAll().where('id', '=', id).executeTakeFirst()
}

/** The pinned ones first, and the newest first among equals. */
export function selectAnnouncements(db: Db, after: Place | undefined, limit: number): Promise<AnnouncementRow[]> {
  const query = db
    .selectFrom('site_announcements')
    .selectAll()
    .orderBy('is_pinned', 'desc')
    .orderBy('id', 'desc')
    .limit(limit)
  if (!after) return query.execute()
  return query.where((eb) => eb(eb.refTuple('is_pinned', 'id'), '<', eb.tuple(after.is_pinned, after.id))).execute()
}

export function updateAnnouncement(
  db: Db,
  id: string,
  change: Partial<AnnouncementRow>,
): Promise<AnnouncementRow | undefined> {
  return db.updateTable('site_announcements').set(change).where('id', '=', id).returningAll().executeTakeFirst()
}

export function deleteAnnouncement(db: Db, id: string): Promise<AnnouncementRow | undefined> {
  return db.deleteFrom('site_announcements').where('id', '=', id).returningAll().executeTakeFirst()
}
