import type { NotificationCategory } from '../../../contracts/notifications.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { NotificationRow, SiteTables } from '../tables.ts'

type Db = Sql<SiteTables>

/** False when the user already has one for that occasion. */
export async function insertNotification(db: Db, row: NotificationRow): Promise<boolean> {
  const insert = db.insertInto('notifications').values(row)
  return (
    (
      await insert
        .onConflict((c) => c.doNothing())
        .returning('id')
        .execute()
    ).length > 0
  )
}

export interface Selection {
  userId: string
  kinds: string[]
  isUnreadOnly: boolean
}

export async function findNotifications(
  db: Db,
  { userId, kinds, isUnreadOnly }: Selection,
  before: string | undefined,
  limit: number,
): Promise<NotificationRow[]> {
  if (kinds.length === 0) return []
  let query = db.selectFrom('notifications').selectAll().where('user_id', '=', userId).where('kind', 'in', kinds)
  if (isUnreadOnly) query = query.where('is_read', '=', 0)
  if (before) query = query.where('id', '<', before)
  return query.orderBy('id', 'desc').limit(limit).execute()
}

/** False unless the user has that notification. */
export async function setRead(db: Db, userId: string, id: string, isRead: boolean): Promise<boolean> {
  const update = db.updateTable('notifications').set({ is_read: isRead ? 1 : 0 })
  return (await update.where((eb) => eb.and({ id, user_id: userId })).executeTakeFirst()).numUpdatedRows > 0
}

export async function setReadUpTo(db: Db, userId: string, kinds: string[], id: string): Promise<void> {
  if (kinds.length === 0) return
  await db
    .updateTable('notifications')
    .set({ is_read: 1 })
    .where((eb) => eb.and({ user_id: userId, is_read: 0 }))
    .where('kind', 'in', kinds)
    .where('id', '<=', id)
    .execute()
}

export async function findMuted(db: Db, userId: string): Promise<NotificationCategory[]> {
  const rows = await db.selectFrom('notification_mutes').select('category').where('user_id', '=', userId).execute()
  return rows.map((row) => row.category)
}

export async function insertMute(db: Db, row: SiteTables['notification_mutes']): Promise<void> {
  await db
    .insertInto('notification_mutes')
    .values(row)
    .onConflict((c) => c.doNothing())
    .execute()
}

export async function deleteMute(db: Db, row: SiteTables['notification_mutes']): Promise<void> {
  await db
    .deleteFrom('notification_mutes')
    .where((eb) => eb.and(row))
    .execute()
}
