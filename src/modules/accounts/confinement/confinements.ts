import type { Binding, BindingRule } from '../../../contracts/accounts.ts'
import type { AnyTx, Tx } from '../../../platform/db/database.ts'
import type { AccountsContext } from '../context.ts'
import { findRetired } from '../deletion/retired-names.ts'
import { toUser, type User } from '../principal.ts'
import type { AccountTables, UserRow } from '../tables.ts'
import { usernameTaken } from '../users/register.ts'
import { findUsersByNames, searchText, usernameKey } from '../users/store.ts'
import {
  BOUND_BY,
  clearBindings,
  clearColumn,
  deleteRule,
  findBindings,
  findRule,
  insertBindings,
  putRule,
} from './binding-store.ts'
import {
  deleteOfUsers,
  findLoggedIn,
  findTemporaryIds,
  freeUsernames,
  insertUsersIfFree,
  putPasswordHashes,
} from './store.ts'

export interface TemporaryAccount {
  id: string
  username: string
  displayName: string
  passwordHash: string
  /** Whether its confinement's binding rule applies to it. */
  isBindable: boolean
}

export interface AccountUse {
  isLoggedIn: boolean
  binding: Binding
}

/**
 * Accounts that are made for one contest. A change reaches only the temporary accounts of the confinement that
 * it names, so no caller can take another account over. Lists are one slice of the caller's work: a few hundred at most.
 */
export interface Confinements {
  /** For each of these names that is taken, the account that it logs in to. */
  findHolders(usernames: string[]): Promise<Map<string, User>>
  /** Those of these names that were a deleted account's, which no new account gets. */
  findRetired(usernames: string[]): Promise<Set<string>>
  /** Refuses a username that is taken or retired. */
  create(tx: AnyTx, confinement: string, accounts: TemporaryAccount[]): Promise<void>
  /** Also releases them. */
  setPasswords(tx: AnyTx, confinement: string, hashes: { userId: string; passwordHash: string }[]): Promise<void>
  /** Ends their logins too, or the old machine would bind them again with its next request. */
  release(tx: AnyTx, confinement: string, userIds: string[]): Promise<void>
  /** They never log in again and their usernames are free. What they made keeps its author. */
  retire(tx: AnyTx, confinement: string, userIds: string[]): Promise<void>
  /** For a confinement that is gone: retires up to `limit` of its accounts, and says how many. */
  dissolve(tx: AnyTx, confinement: string, limit: number): Promise<number>
  readUse(userIds: string[]): Promise<Map<string, AccountUse>>
  readRule(confinement: string): Promise<BindingRule>
  /** A part that is switched off forgets what it had bound. */
  setRule(tx: AnyTx, confinement: string, rule: BindingRule): Promise<void>
}

async function retire(tx: Tx<AccountTables>, ids: string[]): Promise<void> {
  if (ids.length === 0) return
  for (const table of ['credentials', 'bindings', 'logins'] as const) await deleteOfUsers(tx, table, ids)
  await freeUsernames(tx, ids)
}

async function release(tx: Tx<AccountTables>, ids: string[]): Promise<void> {
  if (ids.length === 0) return
  await deleteOfUsers(tx, 'logins', ids)
  await clearBindings(tx, ids)
}

export function createConfinements({ db, clock }: AccountsContext): Confinements {
  const ownIds = async (tx: AnyTx, confinement: string, ids: string[]): Promise<string[]> =>
    ids.length === 0 ? [] : findTemporaryIds(tx.tables(), confinement, { ids })

  return {
    findHolders: async (usernames) =>
      new Map([...(await findUsersByNames(db.primary, usernames))].map(([name, row]) => [name, toUser(row)])),
    findRetired: (usernames) => findRetired(db.primary, usernames),
    async create(tx, confinement, accounts) {
      if (accounts.length === 0) return
      const rows = accounts.map(
        ({ id, username, displayName }): UserRow => ({
          ...{ id, username, username_key: usernameKey(username), display_name: displayName },
          ...{ search_text: searchText(username, displayName), role: 'user', suspended_at: null },
          ...{ confinement, is_temporary: 1, created_at: clock.now() },
        }),
      )
      const inserted = await insertUsersIfFree(tx.tables(), rows)
      const names = accounts.map(({ username }) => username)
      const retired = await findRetired(tx.tables(), names)
      const refused = accounts.find(({ id, username }) => !inserted.has(id) || retired.has(username))
      if (refused) throw usernameTaken(refused.username)
      const hashes = accounts.map(({ id, passwordHash }) => ({ userId: id, passwordHash }))
      await putPasswordHashes(tx.tables(), hashes)
      const bindable = accounts.flatMap(({ id, isBindable }) => (isBindable ? id : []))
      await insertBindings(tx.tables(), bindable)
    },
    async setPasswords(tx, confinement, hashes) {
      const named = hashes.map(({ userId }) => userId)
      const ids = await ownIds(tx, confinement, named)
      const allowed = hashes.filter(({ userId }) => ids.includes(userId))
      if (allowed.length > 0) await putPasswordHashes(tx.tables(), allowed)
      await release(tx.tables(), ids)
    },
    release: async (tx, confinement, userIds) => release(tx.tables(), await ownIds(tx, confinement, userIds)),
    retire: async (tx, confinement, userIds) => retire(tx.tables(), await ownIds(tx, confinement, userIds)),
    async dissolve(tx, confinement, limit) {
      const ids = await findTemporaryIds(tx.tables(), confinement, { limit })
      await retire(tx.tables(), ids)
      await deleteRule(tx.tables(), confinement)
      return ids.length
    },
    async readUse(userIds) {
      if (userIds.length === 0) return new Map()
      const loggedIn = await findLoggedIn(db.primary, userIds, clock.now())
      const bindings = new Map((await findBindings(db.primary, userIds)).map((row) => [row.user_id, row]))
      return new Map(
        userIds.map((id) => {
          const { address = null, device_hash, login_id } = bindings.get(id) ?? {}
          const binding = { address, has_device: Boolean(device_hash), has_login: Boolean(login_id) }
          return [id, { isLoggedIn: loggedIn.has(id), binding }]
        }),
      )
    },
    async readRule(confinement) {
      const row = await findRule(db.primary, confinement)
      return { by_address: row?.by_address === 1, by_device: row?.by_device === 1, by_login: row?.by_login === 1 }
    },
    async setRule(tx, confinement, rule) {
      const flag = (name: keyof BindingRule): 0 | 1 => (rule[name] ? 1 : 0)
      const row = { by_address: flag('by_address'), by_device: flag('by_device'), by_login: flag('by_login') }
      await putRule(tx.tables(), { confinement, ...row, address_ranges: null })
      for (const [name, column] of BOUND_BY) if (!rule[name]) await clearColumn(tx.tables(), confinement, column)
    },
  }
}
