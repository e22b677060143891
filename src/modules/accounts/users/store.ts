import type { Sql } from '../../../platform/db/database.ts'
import { prepared } from '../../../platform/db/prepared.ts'
import { contains, foldForSearch } from '../../../platform/db/search.ts'
import { isRetired } from '../deletion/retired-names.ts'
import { type AccountTables, type CredentialRow, USER_COLUMNS, type UserColumns, type UserRow } from '../tables.ts'

type Db = Sql<AccountTables>

export function usernameKey(username: string): string {
  return foldForSearch(username)
}

/** For an imported name that folds like another's. No folded name has a capital, so none can take this. */
export function exactKey(username: string): string {
  return `EXACT ${username}`
}

export function searchText(username: string, displayName: string): string {
  return foldForSearch(`${username} ${displayName}`)
}

/** Undefined when the username is taken, or was a deleted account's. It needs a transaction. */
export async function insertUserIfFree(db: Db, row: UserRow): Promise<UserRow | undefined> {
  const inserted = await db
    .insertInto('users')
    .values(row)
    .onConflict((c) => c.doNothing())
    .returningAll()
    .executeTakeFirst()
  if (!inserted || !(await isRetired(db, row.username))) return inserted
  await deleteUser(db, row.id)
  return undefined
}

export function findUser(db: Db, column: 'id' | 'username_key', value: string): Promise<UserRow | undefined> {
  return db.selectFrom('users').selectAll().where(column, '=', value).executeTakeFirst()
}

/** By the name as it was given. An exact spelling goes before a name that only folds the same. */
export async function findUsersByNames(db: Db, names: string[]): Promise<Map<string, UserRow>> {
  if (names.length === 0) return new Map()
  const keys = names.flatMap((name) => [exactKey(name), usernameKey(name)])
  const rows = await db.selectFrom('users').selectAll().where('username_key', 'in', keys).execute()
  const byKey = new Map(rows.map((row) => [row.username_key, row]))
  return new Map(
    names.flatMap((name) => {
      const row = byKey.get(exactKey(name)) ?? byKey.get(usernameKey(name))
      return row ? [[name, row] as const] : []
    }),
  )
}

export async function findUserByName(db: Db, name: string): Promise<UserRow | undefined> {
  return (await findUsersByNames(db, [name])).get(name)
}

const usersById = prepared((db: Db, $: { ids: string[] }) =>
  db.selectFrom('users').select(USER_COLUMNS).where('id', 'in', $.ids),
)

export async function findUsers(db: Db, ids: string[]): Promise<UserColumns[]> {
  return ids.length === 0 ? [] : usersById(db, { ids })
}

export interface UserFilter {
  text?: string | undefined
  /** The last id of the previous page. */
  before?: string | undefined
  /** Also suspended and temporary accounts, and also by their school details. */
  isForAdmin?: boolean
  role?: UserRow['role'] | undefined
  isSuspended?: boolean | undefined
  limit: number
}

/** Newest first. */
export function listUsers(
  db: Db,
  { text, before, isForAdmin, role, isSuspended, limit }: UserFilter,
): Promise<UserRow[]> {
  let query = db.selectFrom('users').selectAll().where('deleted_at', 'is', null).orderBy('id', 'desc').limit(limit)
  if (text) {
    const byName = contains('search_text', text)
    const byDetails = db
      .selectFrom('school_details')
      .select('user_id')
      .where(contains('school_details.search_text', text))
    query = query.where((eb) => (isForAdmin ? eb.or([byName, eb('id', 'in', byDetails)]) : byName))
  }
  if (role) query = query.where('role', '=', role)
  if (isSuspended !== undefined) query = query.where('suspended_at', isSuspended ? 'is not' : 'is', null)
  if (before) query = query.where('id', '<', before)
  if (!isForAdmin) query = query.where('suspended_at', 'is', null).where('is_temporary', '=', 0)
  return query.execute()
}

export function updateUser(db: Db, id: string, change: Partial<UserRow>): Promise<UserRow | undefined> {
  return db
    .updateTable('users')
    .set({ id, ...change })
    .where('id', '=', id)
    .where('deleted_at', 'is', null)
    .returningAll()
    .executeTakeFirst()
}

export function findFirstAdmin(db: Db): Promise<UserRow | undefined> {
  return db
    .selectFrom('users')
    .selectAll()
    .where('role', '=', 'admin')
    .where('suspended_at', 'is', null)
    .orderBy('id')
    .limit(1)
    .executeTakeFirst()
}

/** Holds the admins' rows until the transaction ends, so that two of them cannot each remove the other. */
export async function holdAdmins(db: Db): Promise<void> {
  await db.updateTable('users').set({ role: 'admin' }).where('role', '=', 'admin').execute()
}

/** False when this identity already has an account. */
export async function insertCredential(db: Db, row: CredentialRow): Promise<boolean> {
  const inserted = await db
    .insertInto('credentials')
    .values(row)
    .onConflict((c) => c.doNothing())
    .returning('kind')
    .executeTakeFirst()
  return inserted !== undefined
}

export async function findAdminIds(db: Db, limit: number): Promise<string[]> {
  const admins = db.selectFrom('users').select('id').where('role', '=', 'admin').where('suspended_at', 'is', null)
  return (await admins.orderBy('id').limit(limit).execute()).map(({ id }) => id)
}

export async function deleteUser(db: Db, id: string): Promise<void> {
  await db.deleteFrom('users').where('id', '=', id).execute()
}

export function findUserByCredential(db: Db, kind: string, identifier: string): Promise<UserRow | undefined> {
  return db
    .selectFrom('credentials')
    .innerJoin('users', 'users.id', 'credentials.user_id')
    .selectAll('users')
    .where((eb) => eb.and({ kind, identifier }))
    .executeTakeFirst()
}

export async function findPasswordHash(db: Db, userId: string): Promise<string | undefined> {
  const row = await db
    .selectFrom('credentials')
    .select('secret_hash')
    .where((eb) => eb.and({ kind: 'password', identifier: userId }))
    .executeTakeFirst()
  return row?.secret_hash ?? undefined
}

/** False when the stored hash is no longer `oldHash`. */
export async function replacePasswordHash(db: Db, userId: string, oldHash: string, newHash: string): Promise<boolean> {
  const result = await db
    .updateTable('credentials')
    .set({ secret_hash: newHash })
    .where((eb) => eb.and({ kind: 'password', identifier: userId, secret_hash: oldHash }))
    .executeTakeFirst()
  return result.numUpdatedRows > 0
}
