import type { PasswordChange } from '../../../contracts/accounts.ts'
import type { AccountsContext } from '../context.ts'
import { tellOwner } from '../mail/sending.ts'
import type { Principal } from '../principal.ts'
import { hashPassword } from '../secrets.ts'
import { insertCredential, replacePasswordHash } from '../users/store.ts'
import { type Login, startLogin } from './logins.ts'
import { holdAccount, requireProof, wrongPassword } from './proof.ts'
import { deleteLogins } from './store.ts'

/** Also sets a first one. Ends every login of the user, the one that asks too, and returns a new one. */
export async function changePassword(
  accounts: AccountsContext,
  principal: Principal,
  change: PasswordChange,
): Promise<Login> {
  const { user, client } = principal
  const oldHash = await requireProof(accounts, principal, change.current_password, 'current_password')
  const newHash = await hashPassword(change.new_password)
  const tells = await accounts.mailThrottle.allowsNotice(user.id, 'password_changed')
  return accounts.db.transaction(async (tx) => {
    await holdAccount(accounts, tx, principal)
    const isStored = oldHash
      ? await replacePasswordHash(tx, user.id, oldHash, newHash)
      : await insertCredential(tx, { kind: 'password', identifier: user.id, user_id: user.id, secret_hash: newHash })
    if (!isStored) throw wrongPassword('current_password')
    await deleteLogins(tx, 'user_id', user.id)
    if (tells) await tellOwner(accounts, tx, user, 'password_changed')
    return startLogin(accounts, tx, user, client)
  })
}
