import { ROLES, type Role } from '../../../contracts/accounts.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { AccountTables, ApiKeyRow, UserRow } from '../tables.ts'

type Db = Sql<AccountTables>

export async function insertKey(db: Db, row: ApiKeyRow): Promise<void> {
  await db.insertInto('api_keys').values(row).execute()
}

export function findKeyHolder(
  db: Db,
  column: 'id' | 'key_hash',
  value: string,
  nowMs: number,
): Promise<(UserRow & { key_id: string; key_role: Role; scopes: string | null }) | undefined> {
  return db
    .selectFrom('api_keys')
    .innerJoin('users', 'users.id', 'api_keys.user_id')
    .selectAll('users')
    .select(['api_keys.id as key_id', 'api_keys.role as key_role', 'api_keys.scopes'])
    .where(`api_keys.${column}`, '=', value)
    .where((eb) => eb.or([eb('api_keys.expires_at', 'is', null), eb('api_keys.expires_at', '>', nowMs)]))
    .executeTakeFirst()
}

/** Newest first. */
export function listKeys(db: Db, userId: string, before: string | undefined, limit: number): Promise<ApiKeyRow[]> {
  const query = db.selectFrom('api_keys').selectAll().where('user_id', '=', userId).orderBy('id', 'desc').limit(limit)
  return (before ? query.where('id', '<', before) : query).execute()
}

export async function deleteKey(db: Db, userId: string, id: string): Promise<boolean> {
  const result = await db.deleteFrom('api_keys').where('id', '=', id).where('user_id', '=', userId).executeTakeFirst()
  return result.numDeletedRows > 0
}

/** For good, so that a key that was stolen with an admin's account does not come back with the role. */
export async function lowerKeysOf(db: Db, userId: string, role: Role): Promise<void> {
  const keys = db.updateTable('api_keys').set({ role }).where('user_id', '=', userId)
  await keys.where('role', 'not in', ROLES.slice(0, ROLES.indexOf(role) + 1)).execute()
}

export async function deleteKeysOf(db: Db, userId: string): Promise<void> {
  await db.deleteFrom('api_keys').where('user_id', '=', userId).execute()
}
