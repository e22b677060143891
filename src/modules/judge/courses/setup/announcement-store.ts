import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { CourseAnnouncementRow } from './tables.ts'

type Db = Sql<JudgeTables>
type Key = Pick<CourseAnnouncementRow, 'course_id' | 'id'>

export async function insertAnnouncement(db: Db, row: CourseAnnouncementRow): Promise<void> {
  await db.insertInto('course_announcements').values(row).execute()
}

export function findAnnouncement(db: Db, id: string): Promise<CourseAnnouncementRow | undefined> {
  return db.selectFrom('course_announcements').selectAll().where('id', '=', id).executeTakeFirst()
}

/** Newest first. */
export function selectAnnouncements(
  db: Db,
  courseId: string,
  before: string | undefined,
  limit: number,
): Promise<CourseAnnouncementRow[]> {
  const all = db.selectFrom('course_announcements').selectAll().where('course_id', '=', courseId)
  return (before ? all.where('id', '<', before) : all).orderBy('id', 'desc').limit(limit).execute()
}

export function updateAnnouncement(
  db: Db,
  key: Key,
  change: Partial<CourseAnnouncementRow>,
): Promise<CourseAnnouncementRow | undefined> {
  const update = db
    .updateTable('course_announcements')
    .set(change)
    .where((eb) => eb.and(key))
  return update.returningAll().executeTakeFirst()
}

export function deleteAnnouncementRow(db: Db, key: Key): Promise<CourseAnnouncementRow | undefined> {
  return db
    .deleteFrom('course_announcements')
    .where((eb) => eb.and(key))
    .returningAll()
    .executeTakeFirst()
}
