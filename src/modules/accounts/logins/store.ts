import type { Sql } from '../../../platform/db/database.ts'
import { prepared } from '../../../platform/db/prepared.ts'
import { type AccountTables, type LoginRow, type RefreshTokenRow, USER_COLUMNS, type UserColumns } from '../tables.ts'

type Db = Sql<AccountTables>

export async function insertLogin(db: Db, row: LoginRow): Promise<void> {
  await db.insertInto('logins').values(row).execute()
}

const loginHolder = prepared((db: Db, $: { loginId: string; nowMs: number }) =>
  db
    .selectFrom('logins')
    .innerJoin('users', 'users.id', 'logins.user_id')
    .leftJoin('service_keys', 'service_keys.id', 'logins.service_key_id')
    .select([...USER_COLUMNS, 'logins.service_key_id'])
    .where('logins.id', '=', $.loginId)
    .where('logins.expires_at', '>', $.nowMs)
    .where((eb) => eb.or([eb('logins.service_key_id', 'is', null), eb('service_keys.id', 'is not', null)])),
)

export async function findLoginHolder(
  db: Db,
  loginId: string,
  nowMs: number,
): Promise<(UserColumns & Pick<LoginRow, 'service_key_id'>) | undefined> {
  return (await loginHolder(db, { loginId, nowMs }))[0]
}

export type LoginUse = Pick<LoginRow, 'agent' | 'address' | 'used_at' | 'expires_at'>

export async function extendLogin(db: Db, id: string, use: LoginUse): Promise<void> {
  await db.updateTable('logins').set(use).where('id', '=', id).execute()
}

/** Newest first. */
export function listLogins(
  db: Db,
  userId: string,
  nowMs: number,
  before: string | undefined,
  limit: number,
): Promise<LoginRow[]> {
  const own = db.selectFrom('logins').selectAll().where('user_id', '=', userId).where('expires_at', '>', nowMs)
  return (before ? own.where('id', '<', before) : own).orderBy('id', 'desc').limit(limit).execute()
}

/** That one, or all but that one. */
export async function deleteOwnLogins(db: Db, userId: string, match: '=' | '!=', id: string): Promise<number> {
  const result = await db.deleteFrom('logins').where('user_id', '=', userId).where('id', match, id).executeTakeFirst()
  return Number(result.numDeletedRows)
}

export async function deleteLogins(db: Db, column: 'id' | 'user_id', value: string): Promise<void> {
  await db.deleteFrom('logins').where(column, '=', value).execute()
}

export async function insertRefreshToken(db: Db, row: RefreshTokenRow): Promise<void> {
  await db.insertInto('refresh_tokens').values(row).execute()
}

export function findRefreshToken(db: Db, tokenHash: string, nowMs: number): Promise<RefreshTokenRow | undefined> {
  return db
    .selectFrom('refresh_tokens')
    .selectAll()
    .where('token_hash', '=', tokenHash)
    .where('expires_at', '>', nowMs)
    .executeTakeFirst()
}

/** Of all who race with one token, only one gets its row back. */
export function markRotated(db: Db, tokenHash: string, nowMs: number): Promise<RefreshTokenRow | undefined> {
  return db
    .updateTable('refresh_tokens')
    .set({ rotated_at: nowMs })
    .where('token_hash', '=', tokenHash)
    .where('rotated_at', 'is', null)
    .where('expires_at', '>', nowMs)
    .returningAll()
    .executeTakeFirst()
}

const EXPIRING = {
  refresh_tokens: 'token_hash',
  logins: 'id',
  invitations: 'token_hash',
  account_links: 'token_hash',
} as const
export const EXPIRING_TABLES = Object.keys(EXPIRING) as (keyof typeof EXPIRING)[]

export async function deleteExpired(
  db: Db,
  table: keyof typeof EXPIRING,
  nowMs: number,
  limit: number,
): Promise<number> {
  const expired = db.selectFrom(table).select(EXPIRING[table]).where('expires_at', '<=', nowMs).limit(limit)
  const result = await db.deleteFrom(table).where(EXPIRING[table], 'in', expired).executeTakeFirst()
  return Number(result.numDeletedRows)
}
