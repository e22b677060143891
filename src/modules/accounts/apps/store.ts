import type { Sql } from '../../../platform/db/database.ts'
import type { AccountTables, ServiceKeyRow, UserRow } from '../tables.ts'

type Db = Sql<AccountTables>

/** The kind of credential that an app's user has. Its identifier is the external id. */
export const APP_CREDENTIAL = 'app'

export async function insertServiceKey(db: Db, row: ServiceKeyRow): Promise<void> {
  await db.insertInto('service_keys').values(row).execute()
}

export function findServiceKey(db: Db, column: 'id' | 'key_hash', value: string): Promise<ServiceKeyRow | undefined> {
  return db.selectFrom('service_keys').selectAll().where(column, '=', value).executeTakeFirst()
}

/** Newest first. */
export function listServiceKeys(db: Db, before: string | undefined, limit: number): Promise<ServiceKeyRow[]> {
  const query = db.selectFrom('service_keys').selectAll().orderBy('id', 'desc').limit(limit)
  return (before ? query.where('id', '<', before) : query).execute()
}

export function deleteServiceKey(db: Db, id: string): Promise<ServiceKeyRow | undefined> {
  return db.deleteFrom('service_keys').where('id', '=', id).returningAll().executeTakeFirst()
}

export async function noteServiceKeyUse(db: Db, id: string, nowMs: number): Promise<void> {
  await db.updateTable('service_keys').set({ used_at: nowMs }).where('id', '=', id).execute()
}

export function deleteUnusedServiceKeys(db: Db, makerId: string): Promise<ServiceKeyRow[]> {
  return db
    .deleteFrom('service_keys')
    .where('made_by', '=', makerId)
    .where('used_at', 'is', null)
    .returningAll()
    .execute()
}

/** Gives those that were in no doubt before. */
export function doubtServiceKeys(db: Db, makerId: string, doubt: ServiceKeyRow['doubt']): Promise<ServiceKeyRow[]> {
  const keys = db.updateTable('service_keys').set({ doubt }).where('made_by', '=', makerId)
  return keys.where('doubt', 'is', null).returningAll().execute()
}

export async function findAppUsers(db: Db, externalIds: string[]): Promise<(UserRow & { external_id: string })[]> {
  if (externalIds.length === 0) return []
  return db
    .selectFrom('credentials')
    .innerJoin('users', 'users.id', 'credentials.user_id')
    .selectAll('users')
    .select('credentials.identifier as external_id')
    .where('credentials.kind', '=', APP_CREDENTIAL)
    .where('credentials.identifier', 'in', externalIds)
    .execute()
}

export async function isAppUser(db: Db, userId: string): Promise<boolean> {
  const credentials = db.selectFrom('credentials').select('kind').where('user_id', '=', userId)
  return (await credentials.where('kind', '=', APP_CREDENTIAL).executeTakeFirst()) !== undefined
}
