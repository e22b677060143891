import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import { timeOfId } from '../../../platform/ids.ts'
import type { AccountsContext } from '../context.ts'
import type { Principal } from '../principal.ts'
import { findPasswordHash } from '../users/store.ts'
import { matchingHash } from './logins.ts'

const FRESH_MS = 10 * MINUTE_MS

/** So that a browser left open is not enough: the password, or without one a login that has only just begun. */
export async function requireProof(
  accounts: AccountsContext,
  { user, credential, client }: Principal,
  password: string | undefined,
): Promise<void> {
  if ((await findPasswordHash(accounts.db.primary, user.id)) !== undefined) {
    if (password && (await matchingHash(accounts, user, password, client.address))) return
    throw invalidFields({ field: 'password', code: 'wrong_password', message: 'This is not your password' })
  }
  if (credential.kind !== 'login' || accounts.clock.now() - timeOfId(credential.id) > FRESH_MS) {
    throw new Refusal('fresh_login_required')
  }
}
