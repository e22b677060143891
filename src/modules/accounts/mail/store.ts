import type { Sql } from '../../../platform/db/database.ts'
import type { AccountTables } from '../tables.ts'
import type { AccountLinkRow, EmailRow } from './tables.ts'

type Db = Sql<AccountTables>

export function emailKey(address: string): string {
  return address.toLowerCase()
}

export function findEmail(db: Db, column: 'user_id' | 'address_key', value: string): Promise<EmailRow | undefined> {
  return db.selectFrom('emails').selectAll().where(column, '=', value).executeTakeFirst()
}

/** False when another account has the address. */
export async function insertEmailIfFree(db: Db, row: Omit<EmailRow, 'address_key'>): Promise<boolean> {
  const inserted = await db
    .insertInto('emails')
    .values({ ...row, address_key: emailKey(row.address) })
    .onConflict((c) => c.doNothing())
    .returning('user_id')
    .executeTakeFirst()
  return inserted !== undefined
}

export function deleteEmail(db: Db, userId: string): Promise<EmailRow | undefined> {
  return db.deleteFrom('emails').where('user_id', '=', userId).returningAll().executeTakeFirst()
}

export async function insertAccountLink(db: Db, row: AccountLinkRow): Promise<void> {
  await db.insertInto('account_links').values(row).execute()
}

export function findAccountLink(
  db: Db,
  which: Pick<AccountLinkRow, 'purpose'> & ({ token_hash: string } | { user_id: string; password_stamp: string }),
  nowMs: number,
): Promise<AccountLinkRow | undefined> {
  const links = db.selectFrom('account_links').selectAll().where('expires_at', '>', nowMs)
  return links.where((eb) => eb.and(which)).executeTakeFirst()
}

export async function deleteAccountLinks(db: Db, userId: string, purpose?: AccountLinkRow['purpose']): Promise<void> {
  const links = db.deleteFrom('account_links').where('user_id', '=', userId)
  await (purpose ? links.where('purpose', '=', purpose) : links).execute()
}

/** The links that admins handed over: those for one account, or those that one admin made. False for none. */
export async function deleteHandedLinks(db: Db, column: 'user_id' | 'issued_by', id: string): Promise<boolean> {
  const handed = db.deleteFrom('account_links').where('issued_by', 'is not', null)
  return (await handed.where(column, '=', id).executeTakeFirst()).numDeletedRows > 0
}
