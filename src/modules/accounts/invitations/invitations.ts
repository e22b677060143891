import type { Invitation, Role } from '../../../contracts/accounts.ts'
import { toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { DAY_MS, HOUR_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { AccountsContext } from '../context.ts'
import { type Principal, requireMayGrant, type User } from '../principal.ts'
import { hashToken, randomToken } from '../secrets.ts'
import type { AccountTables } from '../tables.ts'
import { findFirstAdmin } from '../users/store.ts'
import { insertInvitation, takeInvitation } from './store.ts'

const SETUP_LINK_MS = HOUR_MS
const INVITATION_MS = 7 * DAY_MS

async function issue(accounts: AccountsContext, inviter: User | undefined, role: Role): Promise<Invitation> {
  const token = randomToken()
  const expiresAt = accounts.clock.now() + (inviter ? INVITATION_MS : SETUP_LINK_MS)
  await accounts.db.transaction((tx) =>
    insertInvitation(tx, {
      token_hash: hashToken(token),
      role,
      invited_by: inviter?.id ?? null,
      expires_at: expiresAt,
    }),
  )
  // In the fragment, which a browser never sends, so that it reaches no log.
  const url = `${accounts.publicUrl()}/app/${inviter ? 'register' : 'setup'}#${token}`
  return { url, token, role, expires_at: toTime(expiresAt) }
}

export async function invite(accounts: AccountsContext, admin: Principal, role: Role): Promise<Invitation> {
  requireMayGrant(admin, role)
  if (accounts.registration === 'closed') throw new Refusal('registration_closed')
  return issue(accounts, admin.user, role)
}

/** A link that makes the first admin. Undefined once there is one. */
export async function issueSetupLink(accounts: AccountsContext): Promise<Invitation | undefined> {
  return (await findFirstAdmin(accounts.db.primary)) ? undefined : issue(accounts, undefined, 'admin')
}

/** Uses the invitation up and returns its role. If the transaction fails, it can be used again. */
export async function redeemInvitation(accounts: AccountsContext, tx: Tx<AccountTables>, token: string): Promise<Role> {
  const invitation = await takeInvitation(tx, hashToken(token), accounts.clock.now())
  if (!invitation) throw new Refusal('invitation_invalid')
  if (invitation.invited_by === null) {
    if (await findFirstAdmin(tx)) throw new Refusal('invitation_invalid', 'This site already has an admin')
  } else if (accounts.registration === 'closed') throw new Refusal('registration_closed')
  return invitation.role
}
