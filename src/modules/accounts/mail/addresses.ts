import { Refusal } from '../../../contracts/errors.ts'
import type { EmailChange, LinkOwner, OwnEmail, Proof } from '../../../contracts/sign-in.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import type { AccountsContext } from '../context.ts'
import { holdAccount, requireProof } from '../logins/proof.ts'
import type { Principal, User } from '../principal.ts'
import { currentStamp, holdLink, issueLink } from './account-links.ts'
import { queueLetter, requireMail } from './sending.ts'
import { deleteAccountLinks, deleteEmail, emailKey, findAccountLink, findEmail, insertEmailIfFree } from './store.ts'

const VERIFY_LINK_MS = DAY_MS

export async function describeEmail({ db, clock }: AccountsContext, { id }: User): Promise<OwnEmail> {
  const password_stamp = await currentStamp(db.primary, id)
  const pending = await findAccountLink(db.primary, { purpose: 'verify', user_id: id, password_stamp }, clock.now())
  const email = await findEmail(db.primary, 'user_id', id)
  return { address: email?.address ?? null, pending_address: pending?.address ?? null }
}

/** The old address stays until the new one is verified. Only the mailbox's owner learns whether it is taken. */
export async function proposeEmail(
  accounts: AccountsContext,
  principal: Principal,
  { address, language, current_password }: EmailChange,
): Promise<OwnEmail> {
  const { user } = principal
  requireMail(accounts)
  await requireProof(accounts, principal, current_password, 'current_password')
  await accounts.mailThrottle.verification(user.id, principal.client.address, emailKey(address))
  const expires_at = accounts.clock.now() + VERIFY_LINK_MS
  await accounts.db.transaction(async (tx) => {
    await holdAccount(accounts, tx, principal)
    await deleteAccountLinks(tx, user.id, 'verify')
    const link = { user_id: user.id, address, language, issued_by: null, expires_at }
    const url = accounts.publicUrl() + (await issueLink(tx, { ...link, purpose: 'verify' }))
    await queueLetter(accounts, tx, link, { kind: 'verify', username: user.username, url }, expires_at)
  })
  return describeEmail(accounts, user)
}

export function verifyEmail(accounts: AccountsContext, token: string): Promise<LinkOwner> {
  return accounts.db.transaction(async (tx) => {
    const { link, user } = await holdLink(accounts, tx, 'verify', token)
    const { address, language } = link
    const { username } = user
    if (!address || !language) throw new Refusal('account_link_invalid')
    // With it go the reset links that the old address was sent.
    await deleteAccountLinks(tx, user.id)
    const old = await deleteEmail(tx, user.id)
    if (!(await insertEmailIfFree(tx, { user_id: user.id, address, language }))) throw new Refusal('email_taken')
    if (old && old.address_key !== emailKey(address))
      await queueLetter(accounts, tx, old, { kind: 'address_removed', username })
    return { username }
  })
}

/** The pending address too. It works without mail, so that an address can be removed after mail was turned off. */
export async function removeEmail(accounts: AccountsContext, principal: Principal, proof: Proof): Promise<void> {
  const { id, username } = principal.user
  await requireProof(accounts, principal, proof.current_password, 'current_password')
  await accounts.db.transaction(async (tx) => {
    await holdAccount(accounts, tx, principal)
    await deleteAccountLinks(tx, id)
    const old = await deleteEmail(tx, id)
    if (old) await queueLetter(accounts, tx, old, { kind: 'address_removed', username })
  })
}
