import type {
  ManagedUser,
  ManagedUserQuery,
  Me,
  SchoolDetails,
  UserChange,
  UserQuery,
} from '../../../contracts/accounts.ts'
import { type Page, toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import { lowerKeysOf } from '../api-keys/store.ts'
import { isAppUser } from '../apps/store.ts'
import type { AccountsContext } from '../context.ts'
import { readDetails } from '../details/details.ts'
import { loadSchoolDetails } from '../details/store.ts'
import { deleteLogins } from '../logins/store.ts'
import { deleteHandedLinks } from '../mail/store.ts'
import { type Principal, requireMayGrant, toPerson, toUser, type User } from '../principal.ts'
import type { UserRow } from '../tables.ts'
import { suspensionChanged } from './events.ts'
import { withdrawGrants } from './grants.ts'
import { findFirstAdmin, findPasswordHash, holdAdmins, listUsers, searchText, updateUser } from './store.ts'

export async function describeMe({ db }: AccountsContext, user: User): Promise<Me> {
  return {
    ...toPerson(user),
    role: user.role,
    confinement: user.confinement,
    has_password: (await findPasswordHash(db.primary, user.id)) !== undefined,
  }
}

export async function rename(accounts: AccountsContext, user: User, displayName: string): Promise<Me> {
  const change = { display_name: displayName, search_text: searchText(user.username, displayName) }
  const row = await accounts.db.transaction((tx) => updateUser(tx, user.id, change))
  if (!row) throw new Refusal('user_not_found')
  return describeMe(accounts, toUser(row))
}

function toManagedUser(row: UserRow, details: SchoolDetails): ManagedUser {
  const user = toUser(row)
  return {
    ...toPerson(user),
    role: user.role,
    is_suspended: user.isSuspended,
    suspension_reason: row.suspension_reason ?? null,
    is_temporary: user.isTemporary,
    details,
    created_at: toTime(row.created_at),
  }
}

async function pageOfUsers<Item>(
  { db }: AccountsContext,
  { q, role, is_suspended: isSuspended, cursor, limit }: ManagedUserQuery,
  isForAdmin: boolean,
  present: (row: UserRow) => Item,
): Promise<Page<Item>> {
  const rows = await listUsers(db.primary, {
    text: q,
    before: idCursor(cursor),
    isForAdmin,
    role,
    isSuspended,
    limit: limit + 1,
  })
  return toPage(rows, limit, (row) => row.id, present)
}

export function searchUsers(accounts: AccountsContext, query: UserQuery): Promise<Page<User>> {
  return pageOfUsers(accounts, query, false, toUser)
}

export async function listManagedUsers(accounts: AccountsContext, query: ManagedUserQuery): Promise<Page<ManagedUser>> {
  const page = await pageOfUsers(accounts, query, true, (row) => row)
  const detailsOf = await loadSchoolDetails(
    accounts.db.primary,
    page.items.map((row) => row.id),
  )
  return { ...page, items: page.items.map((row) => toManagedUser(row, detailsOf(row.id))) }
}

function deedsBetween(before: UserRow, after: UserRow): string[] {
  const deeds = before.role === after.role ? [] : [`make_${after.role}`]
  if (after.suspended_at === null) return before.suspended_at === null ? deeds : [...deeds, 'lift_suspension']
  const isNew = before.suspended_at === null || before.suspension_reason !== after.suspension_reason
  return isNew ? [...deeds, 'suspend'] : deeds
}

/** Takes effect on the user's next request, since each one reads their row. */
export async function manageUser(
  accounts: AccountsContext,
  admin: Principal,
  id: string,
  change: UserChange,
): Promise<ManagedUser> {
  const { role, is_suspended, reason } = change
  requireMayGrant(admin, role)
  const row = await accounts.db.transaction(async (tx) => {
    await holdAdmins(tx)
    // Holds the row, so that the audit log tells what it really was before.
    const before = await updateUser(tx, id, {})
    const changed = await updateUser(tx, id, {
      ...(role !== undefined && { role }),
      ...(is_suspended !== undefined && { suspended_at: is_suspended ? accounts.clock.now() : null }),
      ...(is_suspended !== undefined && {
        suspension_reason: is_suspended ? reason || before?.suspension_reason || null : null,
      }),
    })
    if (!before || !changed) throw new Refusal('user_not_found')
    // Nobody could use the role, and an admin in name only would let the last real one go.
    if (changed.role !== 'user' && (await isAppUser(tx, id))) throw new Refusal('app_user_role')
    if (changed.role !== 'user' && changed.is_temporary) throw new Refusal('temporary_account_role')
    if (!(await findFirstAdmin(tx))) throw new Refusal('last_admin')
    if (is_suspended) await deleteLogins(tx, 'user_id', id)
    await lowerKeysOf(tx, id, changed.role)
    if (before.role === 'admin' && (is_suspended || changed.role !== 'admin'))
      await withdrawGrants(accounts, tx, changed, is_suspended ? 'maker_suspended' : 'maker_demoted')
    if (changed.role === 'admin') await deleteHandedLinks(tx, 'user_id', id)
    if (is_suspended !== undefined) await accounts.jobs.emit(tx, suspensionChanged, { userId: id })
    for (const deed of deedsBetween(before, changed)) {
      await accounts.audit.record(tx, admin.user, `site.${deed}`, `@${changed.username}`, reason)
    }
    return changed
  })
  return toManagedUser(row, await readDetails(accounts, id))
}
