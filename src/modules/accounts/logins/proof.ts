import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { createIdMaker, timeOfId } from '../../../platform/ids.ts'
import type { AccountsContext } from '../context.ts'
import type { Principal } from '../principal.ts'
import type { AccountTables } from '../tables.ts'
import { findPasswordHash, updateUser } from '../users/store.ts'
import { matchingHash } from './logins.ts'
import { findLoginHolder } from './store.ts'

const FRESH_LOGIN_MS = 10 * MINUTE_MS

/** The time in a login's id is what `requireProof` goes by, so it is that of the proof. */
export function loginIdFor(nowMs: number, proofAgeMs: number): string {
  // Twice the limit, so that no process whose clock is behind finds it fresh.
  return createIdMaker()(nowMs - Math.min(proofAgeMs, 2 * FRESH_LOGIN_MS))
}

export function wrongPassword(field: string): Refusal {
  return invalidFields({ field, code: 'wrong_password', message: 'This is not your password' })
}

/** So that a browser left open does not hand the account over. Gives the stored hash, if there is a password. */
export async function requireProof(
  accounts: AccountsContext,
  { user, credential, client }: Principal,
  password: string | undefined,
  field: 'password' | 'current_password' = 'password',
): Promise<string | undefined> {
  if ((await findPasswordHash(accounts.db.primary, user.id)) === undefined) {
    if (credential.kind === 'login' && accounts.clock.now() - timeOfId(credential.id) < FRESH_LOGIN_MS) return undefined
    throw new Refusal('fresh_login_required')
  }
  const storedHash = password && (await matchingHash(accounts, user, password, client.address))
  if (!storedHash) throw wrongPassword(field)
  return storedHash
}

/** Holds the account's row, and refuses a login that a reset has ended since the request began. */
export async function holdAccount(
  { clock }: AccountsContext,
  tx: Tx<AccountTables>,
  { user, credential }: Principal,
): Promise<void> {
  await updateUser(tx, user.id, {})
  if (!(await findLoginHolder(tx, credential.id, clock.now()))) throw new Refusal('unauthenticated')
}
