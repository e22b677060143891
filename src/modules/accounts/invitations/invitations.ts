import type { Invitation, ListedInvitation, NewInvitation, Role } from '../../../contracts/accounts.ts'
import { type Page, type PageQuery, toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { RegistrationMode } from '../../../contracts/site.ts'
import { DAY_MS, HOUR_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import type { AccountsContext } from '../context.ts'
import { queueLetter, requireMail } from '../mail/sending.ts'
import { type Principal, requireMayGrant, toPerson, toUser, type User } from '../principal.ts'
import { hashToken, randomToken } from '../secrets.ts'
import type { AccountTables, InvitationRow } from '../tables.ts'
import { findFirstAdmin, findUsers, updateUser } from '../users/store.ts'
import { countUse, deleteInvitation, insertInvitation, listInvitations, takeSetupLink } from './store.ts'

const SETUP_LINK_MS = HOUR_MS

type Terms = Omit<InvitationRow, 'id' | 'token_hash' | 'uses'>

async function issue(accounts: AccountsContext, tx: Tx<AccountTables>, terms: Terms): Promise<Invitation> {
  const [id, token] = [accounts.newId(), randomToken()]
  await insertInvitation(tx, { ...terms, id, token_hash: hashToken(token), uses: 0 })
  // In the fragment, which a browser never sends, so that it reaches no log.
  const url = `${accounts.publicUrl()}/app/${terms.invited_by ? 'register' : 'setup'}#${token}`
  return { id, url, token, role: terms.role, max_uses: terms.max_uses, expires_at: toTime(terms.expires_at) }
}

/** Without the address, since the log outlives an account. */
function auditSubject({ role, max_uses }: Pick<InvitationRow, 'role' | 'max_uses'>): string {
  return `${role} × ${max_uses}`
}

export async function invite(accounts: AccountsContext, admin: Principal, request: NewInvitation): Promise<Invitation> {
  const { role, max_uses, note, email = null, language, expires_in_days: days } = request
  const { id, username } = admin.user
  requireMayGrant(admin, role)
  const modes = [accounts.registration, accounts.provider?.settings.registration ?? 'closed']
  if (modes.every((mode) => mode === 'closed')) throw new Refusal('registration_closed')
  if (email) requireMail(accounts)
  const expires_at = accounts.clock.now() + days * DAY_MS
  return accounts.db.transaction(async (tx) => {
    // Holds the row: a demotion that is under way must not leave this invitation behind.
    const maker = await updateUser(tx, id, {})
    if (maker?.role !== 'admin' || maker.suspended_at !== null) throw new Refusal('forbidden')
    const made = await issue(accounts, tx, { role, max_uses, note, email, invited_by: id, expires_at })
    const letter = { kind: 'invitation', username, url: made.url, days } as const
    if (email) await queueLetter(accounts, tx, { address: email, language }, letter, expires_at)
    await accounts.audit.record(tx, admin.user, 'site.invite', auditSubject(made))
    return made
  })
}

export async function listOpenInvitations(
  { db, clock }: AccountsContext,
  { cursor, limit }: PageQuery,
): Promise<Page<ListedInvitation>> {
  const rows = await listInvitations(db.primary, clock.now(), idCursor(cursor), limit + 1)
  const inviters = await findUsers(db.primary, [...new Set(rows.flatMap((row) => row.invited_by ?? []))])
  const people = new Map(inviters.map((row) => [row.id, toPerson(toUser(row))]))
  const present = ({ id, role, note, email, uses, max_uses, ...row }: InvitationRow): ListedInvitation => ({
    ...{ id, role, note, email, uses, max_uses },
    invited_by: people.get(row.invited_by ?? '') ?? null,
    expires_at: toTime(row.expires_at),
  })
  return toPage(rows, limit, (row) => row.id, present)
}

export function revokeInvitation({ db, audit }: AccountsContext, admin: User, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const row = await deleteInvitation(tx, id)
    if (!row) throw new Refusal('not_found', 'No such invitation')
    await audit.record(tx, admin, 'site.revoke_invitation', auditSubject(row))
  })
}

/** A link that makes the first admin. Undefined once there is one. */
export async function issueSetupLink(accounts: AccountsContext): Promise<Invitation | undefined> {
  if (await findFirstAdmin(accounts.db.primary)) return undefined
  const terms = { role: 'admin', max_uses: 1, note: '', email: null, invited_by: null } as const
  const expires_at = accounts.clock.now() + SETUP_LINK_MS
  return accounts.db.transaction((tx) => issue(accounts, tx, { ...terms, expires_at }))
}

/** Spends one use and returns its role. If the transaction fails, none is spent. */
export async function redeemInvitation(
  { clock }: AccountsContext,
  tx: Tx<AccountTables>,
  token: string,
  mode: RegistrationMode,
): Promise<Role> {
  const invitation = await countUse(tx, hashToken(token), clock.now())
  if (invitation) {
    if (mode === 'closed') throw new Refusal('registration_closed')
    return invitation.role
  }
  if (!(await takeSetupLink(tx, hashToken(token), clock.now()))) throw new Refusal('invitation_invalid')
  if (await findFirstAdmin(tx)) throw new Refusal('invitation_invalid', 'This site already has an admin')
  return 'admin'
}
