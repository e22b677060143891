import { Refusal } from '../../../contracts/errors.ts'
import type { AnyTx } from '../../../platform/db/database.ts'
import type { AccountsContext } from '../context.ts'
import { toUser, type User } from '../principal.ts'
import { generatePassword } from '../secrets.ts'
import { overwritePassword } from './issued.ts'
import { findPasswordHash, updateUser } from './store.ts'

/** Runs in the transaction of the reset. */
export type RecordReset = (tx: AnyTx, user: User) => Promise<void>

/** Never an admin's, so that a stolen login cannot change its own password without knowing it. */
export async function resetPasswordAsAdmin({ db }: AccountsContext, id: string, record: RecordReset): Promise<string> {
  const { password, hash } = await generatePassword()
  await db.transaction(async (tx) => {
    // Holds the row, so that its role cannot change meanwhile.
    const row = await updateUser(tx, id, {})
    if (!row) throw new Refusal('user_not_found')
    if (row.role === 'admin' || row.is_temporary || !(await findPasswordHash(tx, id))) {
      throw new Refusal('password_not_resettable')
    }
    await overwritePassword(tx, id, hash)
    await record(tx, toUser(row))
  })
  return password
}
