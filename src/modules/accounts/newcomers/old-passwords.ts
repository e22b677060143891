import { createHash, createHmac, pbkdf2 } from 'node:crypto'
import { promisify } from 'node:util'
import type { AccountsContext } from '../context.ts'
import { hashPassword, inTurn, passwordMatches } from '../secrets.ts'
import { findPasswordHash, replacePasswordHash } from '../users/store.ts'
import { findSealedKey, OLD_KEY_NAME } from './store.ts'

/** Leverage's two forms. `keyed` is an HMAC of the password's MD5, under one key for the whole site. */
export type OldPassword = { form: 'keyed'; digest: string } | { form: 'pbkdf2'; salt: string; digest: string }

/** The form, its salt, and the Argon2id hash of the old digest. */
const WRAPPED = /^old-(keyed|pbkdf2):(\w*):(.+)$/
const PBKDF2_ROUNDS = 100_000
const PBKDF2_BYTES = 64

export function readOldPassword(stored: string): OldPassword | undefined {
  if (/^[0-9a-f]{64}$/.test(stored)) return { form: 'keyed', digest: stored }
  const [, salt, digest] = /^pbkdf2:(\w+):([0-9a-f]{128})$/.exec(stored) ?? []
  return salt && digest ? { form: 'pbkdf2', salt, digest } : undefined
}

export async function wrapOldPassword(old: OldPassword): Promise<string> {
  return `old-${old.form}:${old.form === 'pbkdf2' ? old.salt : ''}:${await hashPassword(old.digest)}`
}

/** Of the password exactly as typed, since the old forms did not normalise it. Undefined without the site's key. */
async function oldDigestOf(
  { db, seal, log }: AccountsContext,
  salt: string | undefined,
  password: string,
): Promise<string | undefined> {
  if (salt) {
    const derive = (): Promise<Buffer> => promisify(pbkdf2)(password, salt, PBKDF2_ROUNDS, PBKDF2_BYTES, 'sha256')
    return (await inTurn(derive)).toString('hex')
  }
  const sealed = await findSealedKey(db.primary)
  const key = sealed && seal.open(OLD_KEY_NAME, sealed)
  if (key) return createHmac('sha256', key).update(createHash('md5').update(password).digest('hex')).digest('hex')
  log.warn("an imported password cannot be checked: run the import again with Leverage's key and this server's secret")
  return undefined
}

/** The hash that is stored now, if the password is right. An old one is replaced on the way. */
export async function checkAndRenew(
  accounts: AccountsContext,
  userId: string | undefined,
  storedHash: string | undefined,
  password: string,
): Promise<string | undefined> {
  const [, , salt, inner] = WRAPPED.exec(storedHash ?? '') ?? []
  if (!inner || !userId || !storedHash) return (await passwordMatches(storedHash, password)) ? storedHash : undefined
  const digest = await oldDigestOf(accounts, salt, password)
  if (!(await passwordMatches(digest && inner, digest ?? ''))) return undefined
  const renewed = await hashPassword(password)
  if (await accounts.db.transaction((tx) => replacePasswordHash(tx, userId, storedHash, renewed))) return renewed
  // Another login renewed it meanwhile, or it was changed.
  return checkAndRenew(accounts, userId, await findPasswordHash(accounts.db.primary, userId), password)
}
