import type { Session } from '../../../contracts/accounts.ts'
import { type Page, type PageQuery, toTime, toTimeOrNull } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { AppUser, AppUserFields, CreatedServiceKey, ServiceKey } from '../../../contracts/feed/service.ts'
import type { AnyTx, Sql } from '../../../platform/db/database.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import type { AccountsContext } from '../context.ts'
import { startLogin } from '../logins/logins.ts'
import { deleteLogins } from '../logins/store.ts'
import { ACCESS_TOKEN_MS } from '../logins/tokens.ts'
import { toPerson, toUser, type User } from '../principal.ts'
import { hashToken, randomToken } from '../secrets.ts'
import type { AccountTables, ServiceKeyRow } from '../tables.ts'
import { findUsers, updateUser } from '../users/store.ts'
import { describeMe } from '../users/users.ts'
import { SERVICE_KEY_PREFIX } from './acting.ts'
import { putAppUser } from './put-user.ts'
import { deleteServiceKey, findAppUsers, insertServiceKey, listServiceKeys } from './store.ts'

/** The keys and the users of another app. All keys share one set of users, so that a key can be replaced. */
export interface Apps {
  /** The admin is undefined for a command. */
  addKey(tx: AnyTx, name: string, admin: User | undefined): Promise<CreatedServiceKey>
  listKeys(query: PageQuery): Promise<Page<ServiceKey>>
  /** Ends the logins that it issued too. */
  revokeKey(tx: AnyTx, id: string): Promise<ServiceKey>
  putUser(
    externalId: string,
    fields: AppUserFields,
  ): Promise<{ user: AppUser; outcome: 'created' | 'updated' | 'unchanged' }>
  readUser(externalId: string): Promise<AppUser>
  /** One query, by external id. Unknown ids are left out. */
  loadUsers(externalIds: string[]): Promise<Map<string, User>>
  issueTokens(keyId: string, externalId: string): Promise<Session>
  endLogins(externalId: string): Promise<void>
}

const SHOWN_LENGTH = SERVICE_KEY_PREFIX.length + 4

async function loadPresenter(
  db: Sql<AccountTables>,
  rows: ServiceKeyRow[],
): Promise<(row: ServiceKeyRow) => ServiceKey> {
  const makers = await findUsers(db, [...new Set(rows.flatMap((row) => row.made_by ?? []))])
  const people = new Map(makers.map((row) => [row.id, toPerson(toUser(row))]))
  return ({ id, name, prefix, made_by, doubt, used_at, created_at }) => ({
    ...{ id, name, prefix, doubt, made_by: people.get(made_by ?? '') ?? null },
    ...{ used_at: toTimeOrNull(used_at), created_at: toTime(created_at) },
  })
}

function toAppUser(externalId: string, user: User): AppUser {
  return { ...toPerson(user), external_id: externalId, is_suspended: user.isSuspended }
}

export function createApps(accounts: AccountsContext): Apps {
  const { db, clock, tokens } = accounts

  async function requireAppUser(externalId: string): Promise<User> {
    const [row] = await findAppUsers(db.primary, [externalId])
    if (!row) throw new Refusal('user_not_found', 'No user has this external id')
    return toUser(row)
  }

  return {
    async addKey(tx, name, admin) {
      if (admin) {
        // Holds the row: a demotion that is under way must not leave this key behind.
        const maker = await updateUser(tx.tables(), admin.id, {})
        if (maker?.role !== 'admin' || maker.suspended_at !== null) throw new Refusal('forbidden')
      }
      const key = SERVICE_KEY_PREFIX + randomToken()
      const prefix = key.slice(0, SHOWN_LENGTH)
      const row: ServiceKeyRow = {
        ...{ id: accounts.newId(), key_hash: hashToken(key), prefix, name },
        ...{ made_by: admin?.id ?? null, doubt: null, used_at: null, created_at: clock.now() },
      }
      await insertServiceKey(tx.tables(), row)
      return { ...(await loadPresenter(tx.tables(), [row]))(row), service_key: key }
    },
    async listKeys({ cursor, limit }) {
      const rows = await listServiceKeys(db.primary, idCursor(cursor), limit + 1)
      return toPage(rows, limit, ({ id }) => id, await loadPresenter(db.primary, rows))
    },
    async revokeKey(tx, id) {
      const row = await deleteServiceKey(tx.tables(), id)
      if (!row) throw new Refusal('not_found', 'No such service key')
      return (await loadPresenter(tx.tables(), [row]))(row)
    },
    async putUser(externalId, fields) {
      const { user, outcome } = await putAppUser(accounts, externalId, fields)
      return { user: toAppUser(externalId, user), outcome }
    },
    readUser: async (externalId) => toAppUser(externalId, await requireAppUser(externalId)),
    async loadUsers(externalIds) {
      const rows = await findAppUsers(db.primary, [...new Set(externalIds)])
      return new Map(rows.map((row) => [row.external_id, toUser(row)]))
    },
    async issueTokens(keyId, externalId) {
      const user = await requireAppUser(externalId)
      if (user.isSuspended) throw new Refusal('account_suspended')
      const login = await db.transaction((tx) => startLogin(accounts, tx, user, { serviceKeyId: keyId }))
      return {
        user: await describeMe(accounts, user),
        access_token: await tokens.sign('access', user.id, login.id),
        expires_in: ACCESS_TOKEN_MS / 1000,
        refresh_token: login.refreshToken,
      }
    },
    async endLogins(externalId) {
      const user = await requireAppUser(externalId)
      await db.transaction((tx) => deleteLogins(tx, 'user_id', user.id))
    },
  }
}
