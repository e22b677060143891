import { toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { LinkOwner, PasswordReset, ResetLink, ResetRequest } from '../../../contracts/sign-in.ts'
import { DAY_MS, HOUR_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import { isAppUser } from '../apps/store.ts'
import { claimBinding } from '../confinement/binding.ts'
import type { AccountsContext } from '../context.ts'
import { type Login, startLogin } from '../logins/logins.ts'
import { holdLink, issueLink, readLink } from '../mail/account-links.ts'
import { queueLetter, requireMail, tellOwner } from '../mail/sending.ts'
import { deleteAccountLinks, emailKey, findEmail } from '../mail/store.ts'
import { type Client, toActor, type User } from '../principal.ts'
import { hashPassword } from '../secrets.ts'
import type { AccountTables } from '../tables.ts'
import { withdrawGrants } from '../users/grants.ts'
import { overwritePassword } from '../users/issued.ts'
import { findPasswordHash, findUser, findUserByName, holdAdmins, updateUser } from '../users/store.ts'

const MAILED_LINK_MS = HOUR_MS
const HANDED_LINK_MS = DAY_MS

/** The origin goes with it, since a worker may not know the server's. */
type QueuedRequest = ResetRequest & { origin: string }

const answerResetRequest = defineJob<{ sealed: string }>('accounts.answer-reset-request', { priority: 'high' })

/** Only a job looks the address up, so neither the answer nor its time tells whether an account has it. */
export async function askForReset(accounts: AccountsContext, request: ResetRequest, from: string): Promise<void> {
  requireMail(accounts)
  await accounts.mailThrottle.reset(from, emailKey(request.address))
  const queued: QueuedRequest = { ...request, origin: accounts.publicUrl() }
  const sealed = accounts.envelopes.close('reset request', queued, accounts.clock.now() + MAILED_LINK_MS)
  await accounts.db.transaction((tx) => accounts.jobs.enqueue(tx, answerResetRequest, { sealed }))
}

async function mailResetLink(accounts: AccountsContext, request: QueuedRequest): Promise<void> {
  await accounts.db.transaction(async (tx) => {
    const key = emailKey(request.address)
    const found = await findEmail(tx, 'address_key', key)
    const user = found && (await updateUser(tx, found.user_id, {}))
    // Read again with the account held, since the address may just have been removed.
    const email = user && (await findEmail(tx, 'user_id', user.id))
    if (!user || email?.address_key !== key || user.suspended_at !== null) return
    const { username } = user
    const to = { address: email.address, language: request.language ?? email.language }
    // A mailbox must not reopen an account that its provider has closed.
    if (!(await findPasswordHash(tx, user.id))) return queueLetter(accounts, tx, to, { kind: 'no_password', username })
    // Earlier links stay good, or a stranger could void them by asking again.
    const expires_at = accounts.clock.now() + MAILED_LINK_MS
    const path = await issueLink(tx, { ...to, user_id: user.id, purpose: 'reset', issued_by: null, expires_at })
    await queueLetter(accounts, tx, to, { kind: 'reset', username, url: request.origin + path }, expires_at)
  })
}

export function handleResetRequests(accounts: AccountsContext): void {
  accounts.jobs.handle(answerResetRequest, {
    async run({ sealed }) {
      const request = accounts.envelopes.open<QueuedRequest>('reset request', sealed)
      if (request) await mailResetLink(accounts, request)
    },
  })
}

/** Never for an admin, so that a stolen login cannot change its own password without knowing it. */
export function issueResetLink(accounts: AccountsContext, admin: User, id: string): Promise<ResetLink> {
  return accounts.db.transaction(async (tx) => {
    // A demotion that is under way must not leave this link behind.
    await holdAdmins(tx)
    const maker = await findUser(tx, 'id', admin.id)
    if (maker?.role !== 'admin' || maker.suspended_at !== null) throw new Refusal('forbidden')
    return handLink(accounts, tx, id, admin)
  })
}

/** Whoever runs commands has the data already, so this one opens an admin too. */
export function issueResetLinkByCommand(accounts: AccountsContext, username: string): Promise<ResetLink> {
  return accounts.db.transaction(async (tx) => {
    const found = await findUserByName(tx, username)
    if (!found) throw new Refusal('user_not_found')
    return handLink(accounts, tx, found.id, undefined)
  })
}

async function handLink(
  accounts: AccountsContext,
  tx: Tx<AccountTables>,
  id: string,
  admin: User | undefined,
): Promise<ResetLink> {
  const user = await updateUser(tx, id, {})
  if (!user) throw new Refusal('user_not_found')
  if ((admin && user.role === 'admin') || user.is_temporary || (await isAppUser(tx, id)))
    throw new Refusal('reset_link_not_possible')
  if (user.suspended_at !== null) throw new Refusal('reset_link_not_possible', 'This account is suspended')
  await deleteAccountLinks(tx, id, 'reset')
  const expires_at = accounts.clock.now() + HANDED_LINK_MS
  const link = { user_id: id, address: null, language: null, issued_by: admin?.id ?? null, expires_at }
  const path = await issueLink(tx, { ...link, purpose: 'reset' })
  await accounts.audit.record(tx, admin, 'site.issue_reset_link', `@${user.username}`)
  return { url: accounts.publicUrl() + path, expires_at: toTime(expires_at) }
}

export async function ownerOfResetLink(accounts: AccountsContext, token: string): Promise<LinkOwner> {
  return { username: (await readLink(accounts, accounts.db.primary, 'reset', token)).user.username }
}

/** It logs in, since the guesses that came before may have used up the tries at the login page. */
export async function resetPassword(accounts: AccountsContext, reset: PasswordReset, client: Client): Promise<Login> {
  // First, so that a wrong token costs no hashing.
  await ownerOfResetLink(accounts, reset.token)
  const passwordHash = await hashPassword(reset.new_password)
  return accounts.db.transaction(async (tx) => {
    const { link, user } = await holdLink(accounts, tx, 'reset', reset.token)
    await tellOwner(accounts, tx, user, 'password_changed')
    await overwritePassword(tx, user.id, passwordHash, { keepsAddress: link.address !== null })
    if (user.role === 'admin') await withdrawGrants(accounts, tx, user, 'maker_reset')
    const login = await startLogin(accounts, tx, toActor(user, accounts.clock.now()), client)
    await claimBinding(tx, login.user, client, login.id)
    return login
  })
}
