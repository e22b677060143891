import { Refusal } from '../../../contracts/errors.ts'
import type { AnyTx } from '../../../platform/db/database.ts'
import { deleteKeysOf } from '../api-keys/store.ts'
import type { AccountsContext } from '../context.ts'
import { deleteLogins } from '../logins/store.ts'
import { toUser, type User } from '../principal.ts'
import { generatePassword } from '../secrets.ts'
import { findPasswordHash, replacePasswordHash, updateUser } from './store.ts'

/** Runs in the transaction of the reset. */
export type RecordReset = (tx: AnyTx, user: User) => Promise<void>

/** Never an admin's, so that a stolen login cannot change its own password without knowing it. */
export async function resetPasswordAsAdmin({ db }: AccountsContext, id: string, record: RecordReset): Promise<string> {
  const { password, hash } = await generatePassword()
  await db.transaction(async (tx) => {
    // Holds the row, so that its role cannot change meanwhile.
    const row = await updateUser(tx, id, {})
    if (!row) throw new Refusal('user_not_found')
    const old = row.role === 'admin' || row.is_temporary ? undefined : await findPasswordHash(tx, id)
    if (!old || !(await replacePasswordHash(tx, id, old, hash))) throw new Refusal('password_not_resettable')
    await deleteLogins(tx, 'user_id', id)
    await deleteKeysOf(tx, id)
    await record(tx, toUser(row))
  })
  return password
}
