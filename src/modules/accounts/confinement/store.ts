import { sql } from 'kysely'
import type { Sql } from '../../../platform/db/database.ts'
import type { AccountTables, UserRow } from '../tables.ts'

type Db = Sql<AccountTables>

/** The ids of those whose usernames were free. */
export async function insertUsersIfFree(db: Db, rows: UserRow[]): Promise<Set<string>> {
  const insert = db.insertInto('users').values(rows)
  const inserted = await insert
    .onConflict((c) => c.doNothing())
    .returning('id')
    .execute()
  return new Set(inserted.map(({ id }) => id))
}

/** Of these, or without `ids` of all, the temporary accounts of one confinement that can still log in. */
export async function findTemporaryIds(
  db: Db,
  confinement: string,
  which: { ids: string[] } | { limit: number },
): Promise<string[]> {
  const users = db
    .selectFrom('users')
    .innerJoin('credentials', 'credentials.user_id', 'users.id')
    .select('id')
    .where((eb) => eb.and({ confinement, is_temporary: 1, kind: 'password' }))
  const chosen = 'ids' in which ? users.where('id', 'in', which.ids) : users.limit(which.limit)
  return (await chosen.execute()).map(({ id }) => id)
}

/** No username has a space, so the new key is nobody's. The name stays, for lists of what the account made. */
export async function freeUsernames(db: Db, ids: string[]): Promise<void> {
  await db.updateTable('users').set({ username_key: sql`'retired ' || id` }).where('id', 'in', ids).execute()
}

export async function putPasswordHashes(db: Db, hashes: { userId: string; passwordHash: string }[]): Promise<void> {
  const rows = hashes.map(({ userId, passwordHash }) => ({
    ...{ kind: 'password', identifier: userId },
    ...{ user_id: userId, secret_hash: passwordHash },
  }))
  await db
    .insertInto('credentials')
    .values(rows)
    .onConflict((c) =>
      c.columns(['kind', 'identifier']).doUpdateSet((eb) => ({ secret_hash: eb.ref('excluded.secret_hash') })),
    )
    .execute()
}

export async function deleteOfUsers(
  db: Db,
  table: 'logins' | 'credentials' | 'bindings',
  ids: string[],
): Promise<void> {
  await db.deleteFrom(table).where('user_id', 'in', ids).execute()
}

export async function findLoggedIn(db: Db, ids: string[], nowMs: number): Promise<Set<string>> {
  const logins = db.selectFrom('logins').select('user_id').distinct().where('user_id', 'in', ids)
  return new Set((await logins.where('expires_at', '>', nowMs).execute()).map((row) => row.user_id))
}
