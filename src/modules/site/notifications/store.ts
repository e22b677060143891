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

function ofUser(db: Db, userId: string, kinds: string[], limit: number) {
  return db.selectFrom('notifications').where('user_id', '=', userId).where('kind', 'in', kinds).limit(limit)
}

export function findNotifications(
  db: Db,
  userId: string,
  kinds: string[],
  before: string | undefined,
  limit: number,
): Promise<NotificationRow[]> {
  const query = ofUser(db, userId, kinds, limit).selectAll().orderBy('id', 'desc')
  return (before ? query.where('id', '<', before) : query).execute()
}

export async function countUnread(db: Db, userId: string, kinds: string[], limit: number): Promise<number> {
  return (await ofUser(db, userId, kinds, limit).select('id').where('is_read', '=', 0).execute()).length
}

/** False unless the user has that notification. */
export async function setRead(db: Db, userId: string, id: string, isRead: boolean): Promise<boolean> {
  const update = db.updateTable('notifications').set({ is_read: isRead ? 1 : 0 })
  return (await update.where((eb) => eb.and({ id, user_id: userId })).executeTakeFirst()).numUpdatedRows > 0
}

export async function setReadUpTo(db: Db, userId: string, id: string): Promise<void> {
  await db
    .updateTable('notifications')
    .set({ is_read: 1 })
    .where((eb) => eb.and({ user_id: userId, is_read: 0 }))
    .where('id', '<=', id)
    .execute()
}
