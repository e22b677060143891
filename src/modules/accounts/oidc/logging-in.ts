import { Refusal } from '../../../contracts/errors.ts'
import type { OidcNewcomer, OidcRegistration, OidcReturn, OidcStart } from '../../../contracts/sign-in.ts'
import { claimBinding } from '../confinement/binding.ts'
import type { AccountsContext } from '../context.ts'
import { redeemInvitation } from '../invitations/invitations.ts'
import { type Login, startLogin } from '../logins/logins.ts'
import { loginIdFor } from '../logins/proof.ts'
import { insertEmailIfFree } from '../mail/store.ts'
import { type Client, toActor } from '../principal.ts'
import { addRegistered, requireMayRegister } from '../users/register.ts'
import { findUserByCredential, insertCredential, updateUser } from '../users/store.ts'
import { suspensionRefusal } from '../users/suspension.ts'
import { beginFlow, FLOW_MS, finishFlow, providerKind, requireProvider } from './flows.ts'
import { toProfile } from './profile.ts'
import type { Identity } from './provider.ts'

interface Ticket {
  subject: string
  email: string | undefined
}

export function beginLogin(accounts: AccountsContext, asksAgain: boolean): Promise<OidcStart> {
  return beginFlow(accounts, 'login', asksAgain)
}

function logInAs(
  accounts: AccountsContext,
  { subject, proofAgeMs }: Identity,
  client: Client,
): Promise<Login | undefined> {
  const kind = providerKind(accounts)
  return accounts.db.transaction(async (tx) => {
    const found = await findUserByCredential(tx, kind, subject)
    if (!found) return undefined
    // Holds the row and reads again: a reset or a suspension that is under way must not leave this login behind.
    await updateUser(tx, found.id, {})
    const row = await findUserByCredential(tx, kind, subject)
    if (!row) return undefined
    if (row.suspended_at !== null) throw suspensionRefusal(row)
    const nowMs = accounts.clock.now()
    const login = await startLogin(accounts, tx, toActor(row, nowMs), client, loginIdFor(nowMs, proofAgeMs))
    await claimBinding(tx, login.user, client, login.id)
    return login
  })
}

/** An account is found by the provider's subject alone, never by a name or an address. */
export async function finishLogin(
  accounts: AccountsContext,
  back: OidcReturn,
  client: Client,
): Promise<{ login: Login } | { newcomer: OidcNewcomer }> {
  const identity = await finishFlow(accounts, 'login', back, client.address)
  const { subject, readProfile } = identity
  const login = await logInAs(accounts, identity, client)
  if (login) return { login }
  const { username, displayName, email } = toProfile(await readProfile())
  const content: Ticket = { subject, email }
  const ticket = accounts.envelopes.close(`ticket ${providerKind(accounts)}`, content, accounts.clock.now() + FLOW_MS)
  return { newcomer: { ticket, username, display_name: displayName } }
}

export async function registerIdentity(
  accounts: AccountsContext,
  { ticket, username, display_name: displayName, invitation, language }: OidcRegistration,
  client: Client,
): Promise<Login> {
  const kind = providerKind(accounts)
  const mode = requireProvider(accounts).settings.registration
  const identity = accounts.envelopes.open<Ticket>(`ticket ${kind}`, ticket)
  if (!identity) throw new Refusal('oidc_expired')
  requireMayRegister(mode, invitation)
  await accounts.throttle.registration(client.address)
  return accounts.db.transaction(async (tx) => {
    const role = invitation === undefined ? 'user' : await redeemInvitation(accounts, tx, invitation, mode)
    const user = await addRegistered(accounts, tx, { username, displayName, role })
    if (!(await insertCredential(tx, { kind, identifier: identity.subject, user_id: user.id, secret_hash: null })))
      throw new Refusal('oidc_identity_taken')
    if (accounts.mail && identity.email)
      await insertEmailIfFree(tx, { user_id: user.id, address: identity.email, language })
    return startLogin(accounts, tx, user, client)
  })
}
