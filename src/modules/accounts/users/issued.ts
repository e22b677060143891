import type { AnyTx, Sql } from '../../../platform/db/database.ts'
import { deleteKeysOf } from '../api-keys/store.ts'
import { putPasswordHashes } from '../confinement/store.ts'
import type { AccountsContext } from '../context.ts'
import { deleteLogins } from '../logins/store.ts'
import { deleteAccountLinks, deleteEmail } from '../mail/store.ts'
import { deleteIdentities } from '../oidc/store.ts'
import type { User } from '../principal.ts'
import { hashToken } from '../secrets.ts'
import type { AccountTables } from '../tables.ts'
import { addUserIfFree } from './register.ts'

type Db = Sql<AccountTables>

/** Ordinary accounts that someone else makes, as a teacher does for a class. The caller remembers who made which. */
export interface IssuedAccounts {
  /** Undefined when the username is taken. */
  create(tx: AnyTx, account: { username: string; displayName: string; passwordHash: string }): Promise<User | undefined>
  /** Ends its logins and keys too. False, with nothing changed, for an account that has a role or is suspended. */
  resetPassword(tx: AnyTx, userId: string, passwordHash: string): Promise<boolean>
  /** By user, the `passwordStamp` of the password that each has now. */
  readStamps(userIds: string[]): Promise<Map<string, string>>
}

/** Changes whenever the password does, and tells nothing about it. */
export function passwordStamp(passwordHash: string): string {
  return hashToken(passwordHash)
}

/** Until the transaction ends, nobody can give it a role. */
async function holdPlainUser(db: Db, id: string): Promise<boolean> {
  const plain = db.updateTable('users').set({ role: 'user' }).where('suspended_at', 'is', null)
  const held = await plain.where((eb) => eb.and({ id, role: 'user', is_temporary: 0 })).executeTakeFirst()
  return held.numUpdatedRows > 0
}

function selectPasswords(db: Db, userIds: string[]): Promise<{ user_id: string; secret_hash: string | null }[]> {
  const passwords = db.selectFrom('credentials').select(['user_id', 'secret_hash']).where('kind', '=', 'password')
  return passwords.where('identifier', 'in', userIds).execute()
}

/** Whoever had the old password keeps nothing: every way in that they could have added ends with it. */
export async function overwritePassword(
  db: Db,
  userId: string,
  passwordHash: string,
  { keepsAddress = false }: { keepsAddress?: boolean } = {},
): Promise<void> {
  await putPasswordHashes(db, [{ userId, passwordHash }])
  await deleteLogins(db, 'user_id', userId)
  await deleteKeysOf(db, userId)
  await deleteIdentities(db, userId)
  await deleteAccountLinks(db, userId)
  if (!keepsAddress) await deleteEmail(db, userId)
}

export function createIssuedAccounts(accounts: AccountsContext): IssuedAccounts {
  return {
    create: (tx, account) => addUserIfFree(accounts, tx.tables(), { ...account, role: 'user' }),
    async resetPassword(tx, userId, passwordHash) {
      if (!(await holdPlainUser(tx.tables(), userId))) return false
      await overwritePassword(tx.tables(), userId, passwordHash)
      return true
    },
    async readStamps(userIds) {
      const rows = userIds.length === 0 ? [] : await selectPasswords(accounts.db.primary, userIds)
      return new Map(rows.map((row) => [row.user_id, passwordStamp(row.secret_hash ?? '')]))
    },
  }
}
