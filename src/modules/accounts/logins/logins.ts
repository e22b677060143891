import type { LoginRequest } from '../../../contracts/accounts.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { SECOND_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { isDiskFull } from '../../../platform/disk-full.ts'
import { claimBinding } from '../confinement/binding.ts'
import type { AccountsContext } from '../context.ts'
import { checkAndRenew } from '../newcomers/old-passwords.ts'
import { type Client, toActor, type User } from '../principal.ts'
import { hashToken, isOfGeneratedPassword, randomToken } from '../secrets.ts'
import type { AccountTables } from '../tables.ts'
import { findPasswordHash, findUserByName, replacePasswordHash, usernameKey } from '../users/store.ts'
import { suspensionRefusal } from '../users/suspension.ts'
import {
  deleteLogins,
  extendLogin,
  findLoginHolder,
  findRefreshToken,
  insertLogin,
  insertRefreshToken,
  type LoginUse,
  markRotated,
} from './store.ts'
import { REFRESH_TOKEN_MS } from './tokens.ts'

export interface Login {
  id: string
  user: User
  refreshToken: string
}

/** For this long, a token that was just replaced is taken for a second tab or a retry, and not for a thief. */
export const REUSE_GRACE_MS = 10 * SECOND_MS
const MAX_TOKENS_BEHIND = 20

const MAX_AGENT_LENGTH = 256

/** An app's key starts logins for its users, whose devices it does not name. */
function useBy(client: Client | undefined, nowMs: number): LoginUse {
  return {
    agent: client?.agent?.slice(0, MAX_AGENT_LENGTH) || null,
    address: client?.address.slice(0, MAX_AGENT_LENGTH) || null,
    used_at: nowMs,
    expires_at: nowMs + REFRESH_TOKEN_MS,
  }
}

export async function startLogin(
  accounts: AccountsContext,
  tx: Tx<AccountTables>,
  user: User,
  from: Client | { serviceKeyId: string },
  id: string = accounts.newId(),
): Promise<Login> {
  const now = accounts.clock.now()
  const login = { id, user, refreshToken: randomToken() }
  await insertLogin(tx, {
    id: login.id,
    user_id: user.id,
    service_key_id: 'serviceKeyId' in from ? from.serviceKeyId : null,
    created_at: now,
    ...useBy('serviceKeyId' in from ? undefined : from, now),
  })
  await storeRefreshToken(tx, login.id, login.refreshToken, now)
  return login
}

function storeRefreshToken(tx: Tx<AccountTables>, loginId: string, token: string, nowMs: number): Promise<void> {
  return insertRefreshToken(tx, {
    token_hash: hashToken(token),
    login_id: loginId,
    expires_at: nowMs + REFRESH_TOKEN_MS,
    rotated_at: null,
  })
}

/** The stored hash, if the password is right. */
export async function matchingHash(
  accounts: AccountsContext,
  { id, username }: { id: string | undefined; username: string },
  password: string,
  address: string,
): Promise<string | undefined> {
  const { db, throttle } = accounts
  const storedHash = id === undefined ? undefined : await findPasswordHash(db.primary, id)
  const guess = (): Promise<string | undefined> => checkAndRenew(accounts, id, storedHash, password)
  // Guessing it is hopeless, and a limit would only let a rival in the same room lock its owner out.
  if (isOfGeneratedPassword(storedHash)) return guess()
  // By id, or logging in as an imported `tom` would wipe the count of wrong guesses at `Tom`.
  return throttle.passwordGuess(id ?? `name ${usernameKey(username)}`, address, guess)
}

export async function logIn(
  accounts: AccountsContext,
  { username, password }: LoginRequest,
  client: Client,
): Promise<Login> {
  const row = await findUserByName(accounts.db.primary, username)
  const checkedHash = await matchingHash(accounts, { id: row?.id, username }, password, client.address)
  if (!row || !checkedHash) throw new Refusal('wrong_credentials')
  if (row.suspended_at !== null) throw suspensionRefusal(row)
  return accounts.db.transaction(async (tx) => {
    // Holds the row: a password changed during the slow check must not leave a login made with the old one.
    if (!(await replacePasswordHash(tx, row.id, checkedHash, checkedHash))) throw new Refusal('wrong_credentials')
    const login = await startLogin(accounts, tx, toActor(row, accounts.clock.now()), client)
    await claimBinding(tx, login.user, client, login.id)
    return login
  })
}

/**
 * Replaces a refresh token. Reusing an old one ends the whole login, unless it is within the grace time: then the
 * answer is the current token. A program may be one token behind; the tabs that share a cookie may be several.
 */
export async function refreshLogin(
  accounts: AccountsContext,
  presented: string,
  isFromCookie: boolean,
  client: Client,
): Promise<Login> {
  const { db, clock, tokens, log } = accounts
  const now = clock.now()

  async function loginFor(tx: Tx<AccountTables>, id: string, refreshToken: string): Promise<Login | undefined> {
    const holder = await findLoginHolder(tx, id, now)
    if (!holder || holder.suspended_at !== null) return undefined
    const user = toActor(holder, now)
    // A refusal rolls the rotation back, so the token stays good where the account is bound.
    await claimBinding(tx, user, client, id)
    return { id, user, refreshToken }
  }

  const rotating = db.transaction(async (tx) => {
    let successor = tokens.successorOf(presented)
    const rotated = await markRotated(tx, hashToken(presented), now)
    if (rotated) {
      await storeRefreshToken(tx, rotated.login_id, successor, now)
      await extendLogin(tx, rotated.login_id, useBy(client, now))
      return loginFor(tx, rotated.login_id, successor)
    }
    const reused = await findRefreshToken(tx, hashToken(presented), now)
    if (!reused) return undefined
    if (now - (reused.rotated_at ?? 0) <= REUSE_GRACE_MS) {
      for (let behind = 1; behind <= (isFromCookie ? MAX_TOKENS_BEHIND : 1); behind++) {
        const next = await findRefreshToken(tx, hashToken(successor), now)
        if (next?.rotated_at === null) return loginFor(tx, reused.login_id, successor)
        successor = tokens.successorOf(successor)
      }
    }
    await deleteLogins(tx, 'id', reused.login_id)
    tx.afterCommit(() =>
      log.warn({ login_id: reused.login_id }, 'an old refresh token was reused, so its login was ended'),
    )
    return undefined
  })
  const login = await rotating.catch(async (error: unknown) => {
    const kept = isDiskFull(error) && (await loginAsItIs(accounts, presented))
    return kept || Promise.reject(error)
  })
  if (!login) throw new Refusal('refresh_token_invalid')
  return login
}

/**
 * Every page load refreshes, so on a full disk the current token stays good, or nobody could even read. A confined
 * account is left out: its binding cannot be claimed.
 */
async function loginAsItIs({ db, clock }: AccountsContext, refreshToken: string): Promise<Login | undefined> {
  const token = await findRefreshToken(db.primary, hashToken(refreshToken), clock.now())
  if (token?.rotated_at !== null) return undefined
  const holder = await findLoginHolder(db.primary, token.login_id, clock.now())
  if (!holder || holder.suspended_at !== null) return undefined
  const user = toActor(holder, clock.now())
  return user.confinement === null ? { id: token.login_id, user, refreshToken } : undefined
}

/** Ends the login that the token belongs to, its access tokens included. An unknown token is already logged out. */
export async function logOut({ db, clock }: AccountsContext, refreshToken: string): Promise<void> {
  const token = await findRefreshToken(db.primary, hashToken(refreshToken), clock.now())
  if (token) await db.transaction((tx) => deleteLogins(tx, 'id', token.login_id))
}
