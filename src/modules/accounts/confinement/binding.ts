import ipaddr from 'ipaddr.js'
import { Refusal } from '../../../contracts/errors.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { AccountsContext } from '../context.ts'
import { findLoginHolder } from '../logins/store.ts'
import type { Client, Principal, User } from '../principal.ts'
import { hashToken } from '../secrets.ts'
import type { AccountTables } from '../tables.ts'
import { isInRanges } from './address-ranges.ts'
import { BOUND_BY, type BoundColumn, bindIfFree, findRuledBinding, type RuledBinding } from './binding-store.ts'

const REFUSALS: Record<BoundColumn, string> = {
  address: 'This account is bound to another address. An organiser can release it',
  device_hash: 'This account is bound to another device. The staff can release it',
  login_id: 'This account may log in only once. An organiser can release it',
}

/** What the rule asks for and is still unbound. Refuses a client that differs, or cannot show what is asked for. */
function claimsOf(
  binding: RuledBinding | undefined,
  { address, device }: Client,
  loginId: string | undefined,
): [BoundColumn, string][] {
  if (!isInRanges(address, JSON.parse(binding?.address_ranges ?? 'null'))) throw new Refusal('address_not_allowed')
  const shown = {
    // The whole address: a room shares one IPv6 prefix.
    address: ipaddr.isValid(address) ? ipaddr.process(address).toString() : undefined,
    // A key outlives a release, so it must not bind the old device again.
    device_hash: loginId && device && hashToken(device),
    login_id: loginId,
  }
  const claims: [BoundColumn, string][] = []
  for (const [rule, column] of BOUND_BY) {
    if (!binding?.[rule]) continue
    const value = shown[column]
    if (!value || (binding[column] ?? value) !== value) throw new Refusal('bound_elsewhere', REFUSALS[column])
    if (binding[column] === null) claims.push([column, value])
  }
  return claims
}

/** Binds the account to this client if it is the first, and refuses any other. Of two who race, one wins. */
export async function claimBinding(
  tx: Tx<AccountTables>,
  user: User,
  client: Client,
  loginId: string | undefined,
): Promise<void> {
  if (user.confinement === null) return
  for (const [column, value] of claimsOf(await findRuledBinding(tx, user.id, user.confinement), client, loginId)) {
    if (!(await bindIfFree(tx, user.id, column, value))) throw new Refusal('bound_elsewhere', REFUSALS[column])
  }
}

/** The same for a request, which writes only if it is the first since the rule was set. */
export async function requireBinding({ db, clock }: AccountsContext, principal: Principal): Promise<void> {
  const { user, client, credential } = principal
  if (user.confinement === null) return
  const loginId = credential.kind === 'login' ? credential.id : undefined
  if (claimsOf(await findRuledBinding(db.primary, user.id, user.confinement), client, loginId).length === 0) return
  await db.transaction(async (tx) => {
    await claimBinding(tx, user, client, loginId)
    // A request that was under way during a release must not bind the account to the old machine again.
    if (loginId && !(await findLoginHolder(tx, loginId, clock.now()))) throw new Refusal('unauthenticated')
  })
}
