import { Refusal } from '../../../contracts/errors.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { APP_CREDENTIAL } from '../apps/store.ts'
import type { AccountsContext } from '../context.ts'
import { forgetInvitedAddress } from '../invitations/store.ts'
import { findEmail } from '../mail/store.ts'
import { toActor, type User } from '../principal.ts'
import type { AccountTables } from '../tables.ts'
import { suspensionChanged } from '../users/events.ts'
import { withdrawGrants } from '../users/grants.ts'
import { deleteUser, findFirstAdmin, holdAdmins, updateUser } from '../users/store.ts'
import { retireName } from './retired-names.ts'
import { findIdentifier, insertTombstone } from './store.ts'

/** No username begins with a tilde. The end of the id tells two of them apart in a gradebook. */
export function pseudonymOf(userId: string): string {
  return `~deleted-${userId.slice(-6)}`
}

/**
 * Leaves only a nameless, suspended row, and returns the user as they were. The row is removed and made anew, so that
 * every table of this module lets go of it by its foreign key.
 */
export async function closeAccount(accounts: AccountsContext, tx: Tx<AccountTables>, id: string): Promise<User> {
  const { clock, jobs } = accounts
  await holdAdmins(tx)
  const row = await updateUser(tx, id, {})
  if (!row) throw new Refusal('user_not_found')
  const user = toActor(row, clock.now())
  if (user.isTemporary || user.confinement !== null) throw new Refusal('account_confined')
  await retireName(tx, row.username, await findIdentifier(tx, id, APP_CREDENTIAL))
  const email = await findEmail(tx, 'user_id', id)
  if (email) await forgetInvitedAddress(tx, email.address_key)
  if (user.role === 'admin') await withdrawGrants(accounts, tx, row, 'maker_deleted')
  await deleteUser(tx, id)
  await insertTombstone(tx, id, pseudonymOf(id), clock.now())
  if (user.role === 'admin' && !(await findFirstAdmin(tx))) throw new Refusal('last_admin')
  await jobs.emit(tx, suspensionChanged, { userId: id })
  return user
}
