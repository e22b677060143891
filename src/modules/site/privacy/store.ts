import type { Sql } from '../../../platform/db/database.ts'
import type { SiteTables } from '../tables.ts'
import type { Departed } from './holder.ts'

type Db = Sql<SiteTables>

const selectDeparted = (db: Db, part: string) =>
  db
    .selectFrom('erasures')
    .select(['user_id as id', 'username', 'display_name as displayName'])
    .where('part', '=', part)

export async function insertErasure(db: Db, part: string, { id, username, displayName }: Departed): Promise<void> {
  await db.insertInto('erasures').values({ part, user_id: id, username, display_name: displayName }).execute()
}

export function findErasure(db: Db, part: string, userId: string): Promise<Departed | undefined> {
  return selectDeparted(db, part).where('user_id', '=', userId).executeTakeFirst()
}

export function listErasures(db: Db, part: string, after: string): Promise<Departed[]> {
  return selectDeparted(db, part).where('user_id', '>', after).orderBy('user_id').limit(100).execute()
}

export async function deleteErasure(db: Db, part: string, user_id: string): Promise<void> {
  await db
    .deleteFrom('erasures')
    .where((eb) => eb.and({ part, user_id }))
    .execute()
}
