import type { Registration, Role } from '../../../contracts/accounts.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { RegistrationMode } from '../../../contracts/site.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { addApiKey } from '../api-keys/api-keys.ts'
import type { AccountsContext } from '../context.ts'
import { releaseName } from '../deletion/retired-names.ts'
import { redeemInvitation } from '../invitations/invitations.ts'
import { type Login, startLogin } from '../logins/logins.ts'
import { type Client, toUser, type User } from '../principal.ts'
import { hashPassword } from '../secrets.ts'
import type { AccountTables } from '../tables.ts'
import {
  deleteUser,
  findUserByCredential,
  insertCredential,
  insertUserIfFree,
  searchText,
  usernameKey,
} from './store.ts'

interface NewUser {
  username: string
  displayName?: string | undefined
  role: Role
  passwordHash?: string | undefined
}

export async function addUserIfFree(
  accounts: AccountsContext,
  tx: Tx<AccountTables>,
  { username, displayName = '', role, passwordHash }: NewUser,
): Promise<User | undefined> {
  const row = await insertUserIfFree(tx, {
    id: accounts.newId(),
    username,
    username_key: usernameKey(username),
    display_name: displayName,
    search_text: searchText(username, displayName),
    role,
    suspended_at: null,
    confinement: null,
    is_temporary: 0,
    created_at: accounts.clock.now(),
  })
  if (row && passwordHash) {
    await insertCredential(tx, { kind: 'password', identifier: row.id, user_id: row.id, secret_hash: passwordHash })
  }
  return row && toUser(row)
}

async function addUser(accounts: AccountsContext, tx: Tx<AccountTables>, fields: NewUser): Promise<User> {
  const user = await addUserIfFree(accounts, tx, fields)
  if (!user) throw usernameTaken(fields.username)
  return user
}

export function usernameTaken(username: string): Refusal {
  const message = `The username ${username} is taken`
  return new Refusal('username_taken', message, { errors: [{ field: 'username', code: 'username_taken', message }] })
}

/** A role that an invitation gave goes on the audit log, which then shows who took it. */
export async function addRegistered(accounts: AccountsContext, tx: Tx<AccountTables>, fields: NewUser): Promise<User> {
  const user = await addUser(accounts, tx, fields)
  if (user.role !== 'user') await accounts.audit.record(tx, user, `site.create_${user.role}`, `@${user.username}`)
  return user
}

export function requireMayRegister(mode: RegistrationMode, invitation: string | undefined): void {
  if (invitation === undefined && mode !== 'open') {
    throw new Refusal(mode === 'invite' ? 'invitation_required' : 'registration_closed')
  }
}

/** The role is `user` unless an invitation says otherwise: being first gives nothing. */
export async function register(accounts: AccountsContext, request: Registration, client: Client): Promise<Login> {
  const { username, display_name: displayName, invitation } = request
  requireMayRegister(accounts.registration, invitation)
  await accounts.throttle.registration(client.address)
  const passwordHash = await hashPassword(request.password)
  return accounts.db.transaction(async (tx) => {
    const role =
      invitation === undefined ? 'user' : await redeemInvitation(accounts, tx, invitation, accounts.registration)
    return startLogin(
      accounts,
      tx,
      await addRegistered(accounts, tx, { username, displayName, role, passwordHash }),
      client,
    )
  })
}

export interface OperatorsUser {
  username: string
  role: Role
  password: string | undefined
  withApiKey: boolean
  /** Puts it on the audit log. */
  isByCommand?: boolean
}

/** For the operator, whom the registration setting does not bind. */
export async function createUser(
  accounts: AccountsContext,
  { username, role, password, withApiKey, isByCommand }: OperatorsUser,
): Promise<{ user: User; apiKey: string | undefined }> {
  const passwordHash = password === undefined ? undefined : await hashPassword(password)
  return accounts.db.transaction(async (tx) => {
    await releaseName(tx, username)
    const user = await addUser(accounts, tx, { username, role, passwordHash })
    const key = withApiKey ? await addApiKey(accounts, tx, user, { name: 'command line' }) : undefined
    if (isByCommand)
      await accounts.audit.record(tx, undefined, `site.create_${role}`, `@${username}`, key && `${key.prefix}…`)
    return { user, apiKey: key?.api_key }
  })
}

export interface ExternalIdentity {
  /** Who vouches for it, such as `demo`. */
  kind: string
  identifier: string
  /** A number is added if someone else has this name. */
  username: string
  displayName: string
}

/** The account of this identity, made without a password if it is new. */
export function ensureExternalUser(
  accounts: AccountsContext,
  { kind, identifier, username, displayName }: ExternalIdentity,
): Promise<User> {
  return accounts.db.transaction(async (tx) => {
    for (let number = 1; ; number++) {
      const known = await findUserByCredential(tx, kind, identifier)
      if (known) return toUser(known)
      const name = number === 1 ? username : `${username}-${number}`
      const user = await addUserIfFree(accounts, tx, { username: name, displayName, role: 'user' })
      if (!user) continue
      if (await insertCredential(tx, { kind, identifier, user_id: user.id, secret_hash: null })) return user
      // Another request made this identity's account meanwhile.
      await deleteUser(tx, user.id)
    }
  })
}
