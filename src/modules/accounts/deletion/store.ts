import type { Sql } from '../../../platform/db/database.ts'
import type { AccountTables } from '../tables.ts'

type Db = Sql<AccountTables>

export async function findIdentifier(db: Db, user_id: string, kind: string): Promise<string | undefined> {
  const query = db.selectFrom('credentials').select('identifier')
  return (await query.where((eb) => eb.and({ user_id, kind })).executeTakeFirst())?.identifier
}

/** No folded name has a capital, so no look-up by name finds it. */
export async function insertTombstone(db: Db, id: string, username: string, nowMs: number): Promise<void> {
  await db
    .insertInto('users')
    .values({
      ...{ id, username, username_key: `DELETED ${id}`, display_name: '', search_text: '', role: 'user' },
      ...{ suspended_at: nowMs, deleted_at: nowMs, confinement: null, is_temporary: 0, created_at: nowMs },
    })
    .execute()
}

export async function findDeletedIds(db: Db, ids: string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set()
  const deleted = db.selectFrom('users').select('id').where('deleted_at', 'is not', null)
  return new Set((await deleted.where('id', 'in', ids).execute()).map(({ id }) => id))
}
