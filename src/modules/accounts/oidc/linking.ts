import { Refusal } from '../../../contracts/errors.ts'
import type { OidcLink, OidcReturn, OidcStart, Proof } from '../../../contracts/sign-in.ts'
import type { AccountsContext } from '../context.ts'
import { holdAccount, requireProof } from '../logins/proof.ts'
import { tellOwner } from '../mail/sending.ts'
import type { Principal, User } from '../principal.ts'
import { findPasswordHash, insertCredential } from '../users/store.ts'
import { beginFlow, finishFlow, providerKind, requireProvider } from './flows.ts'
import { deleteIdentities, hasIdentity } from './store.ts'

/** Only the login that gave the proof can finish. */
const purposeOf = ({ credential }: Principal): string => `link ${credential.id}`

export async function describeLink(accounts: AccountsContext, user: User): Promise<OidcLink> {
  const { provider, db } = accounts
  return { is_linked: provider !== undefined && (await hasIdentity(db.primary, user.id, providerKind(accounts))) }
}

export async function beginLinking(accounts: AccountsContext, principal: Principal, proof: Proof): Promise<OidcStart> {
  requireProvider(accounts)
  await requireProof(accounts, principal, proof.current_password, 'current_password')
  return beginFlow(accounts, purposeOf(principal), true)
}

/** An account has one identity, so this replaces any other. */
export async function finishLinking(
  accounts: AccountsContext,
  principal: Principal,
  back: OidcReturn,
): Promise<OidcLink> {
  const { subject } = await finishFlow(accounts, purposeOf(principal), back, principal.client.address)
  const { id } = principal.user
  const tells = await accounts.mailThrottle.allowsNotice(id, 'provider_linked')
  await accounts.db.transaction(async (tx) => {
    await holdAccount(accounts, tx, principal)
    await deleteIdentities(tx, id)
    const credential = { kind: providerKind(accounts), identifier: subject, user_id: id, secret_hash: null }
    if (!(await insertCredential(tx, credential))) throw new Refusal('oidc_identity_taken')
    if (tells) await tellOwner(accounts, tx, principal.user, 'provider_linked')
  })
  return { is_linked: true }
}

export async function unlink(accounts: AccountsContext, principal: Principal, proof: Proof): Promise<void> {
  const { id } = principal.user
  if (!(await findPasswordHash(accounts.db.primary, id))) throw new Refusal('last_way_in')
  await requireProof(accounts, principal, proof.current_password, 'current_password')
  await accounts.db.transaction(async (tx) => {
    await holdAccount(accounts, tx, principal)
    await deleteIdentities(tx, id)
  })
}
