import { Refusal } from '../../contracts/errors.ts'
import { findKeyHolder } from './api-keys/store.ts'
import { appPrincipal, recheckActing } from './apps/acting.ts'
import { requireBinding } from './confinement/binding.ts'
import type { AccountsContext } from './context.ts'
import { matchingHash } from './logins/logins.ts'
import { findLoginHolder } from './logins/store.ts'
import { type Client, lowerOf, type Principal, toActor, type User } from './principal.ts'
import { hashToken } from './secrets.ts'
import { findPasswordHash, findUser, findUserByName } from './users/store.ts'

/** For what the guard does not cover. Each gives undefined for a wrong credential or a suspended account. */
export interface CredentialChecks {
  /** For HTTP Basic. It is throttled and bound like a login, and refuses as a login does. */
  checkPassword(username: string, password: string, address: string): Promise<Principal | undefined>
  /** The caller checks its scopes. An account that is bound passes only with its address. */
  checkApiKey(key: string, address?: string): Promise<Principal | undefined>
  /** The principal as it is now, for a request that lasts. Undefined once it is revoked, or bound elsewhere. */
  recheck(principal: Principal): Promise<Principal | undefined>
}

export async function loginPrincipal(
  { db, clock }: AccountsContext,
  id: string | undefined,
  client: Client,
): Promise<Principal | undefined> {
  if (id === undefined) return undefined
  const holder = await findLoginHolder(db.primary, id, clock.now())
  if (holder?.service_key_id) return appPrincipal(toActor(holder, clock.now()), { kind: 'login', id }, client)
  return holder && { user: toActor(holder, clock.now()), credential: { kind: 'login', id }, scopes: null, client }
}

export async function keyPrincipal(
  { db, clock }: AccountsContext,
  column: 'id' | 'key_hash',
  value: string,
  client: Client,
): Promise<Principal | undefined> {
  const holder = await findKeyHolder(db.primary, column, value, clock.now())
  if (!holder) return undefined
  const scopes: string[] | null = JSON.parse(holder.scopes ?? 'null')
  const user = { ...toActor({ ...holder, role: lowerOf(holder.role, holder.key_role) }, clock.now()), scopes }
  return { user, credential: { kind: 'api_key', id: holder.key_id }, scopes, client }
}

/** Its credential's id follows from the stored hash, so a new password ends it. */
function passwordPrincipal(user: User, storedHash: string, client: Client): Principal {
  return { user, credential: { kind: 'password', id: hashToken(storedHash) }, scopes: null, client }
}

async function recheckPassword({ db, clock }: AccountsContext, was: Principal): Promise<Principal | undefined> {
  const [row, storedHash] = await Promise.all([
    findUser(db.primary, 'id', was.user.id),
    findPasswordHash(db.primary, was.user.id),
  ])
  const now = row && storedHash ? passwordPrincipal(toActor(row, clock.now()), storedHash, was.client) : undefined
  return now?.credential.id === was.credential.id ? now : undefined
}

export function readAgain(accounts: AccountsContext, was: Principal): Promise<Principal | undefined> {
  switch (was.credential.kind) {
    case 'service_key':
      return recheckActing(accounts, was)
    case 'password':
      return recheckPassword(accounts, was)
    case 'login':
      return loginPrincipal(accounts, was.credential.id, was.client)
    case 'api_key':
      return keyPrincipal(accounts, 'id', was.credential.id, was.client)
  }
}

export function createCredentialChecks(accounts: AccountsContext): CredentialChecks {
  async function admit(principal: Principal | undefined): Promise<Principal | undefined> {
    if (!principal || principal.user.isSuspended) return undefined
    await requireBinding(accounts, principal)
    return principal
  }

  return {
    async checkPassword(username, password, address) {
      // No schema has seen these, and no database takes a NUL.
      if (username.length > 200 || username.includes('\0') || password.length > 1024) return undefined
      const row = await findUserByName(accounts.db.primary, username)
      const storedHash = await matchingHash(accounts, { id: row?.id, username }, password, address)
      return row && storedHash
        ? admit(passwordPrincipal(toActor(row, accounts.clock.now()), storedHash, { address }))
        : undefined
    },
    checkApiKey: async (key, address = '') =>
      admit(await keyPrincipal(accounts, 'key_hash', hashToken(key), { address })),
    async recheck(was) {
      try {
        return await admit(await readAgain(accounts, was))
      } catch (error) {
        if (error instanceof Refusal) return undefined
        throw error
      }
    },
  }
}
