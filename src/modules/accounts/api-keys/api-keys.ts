import type { ApiKey, CreatedApiKey, NewApiKey } from '../../../contracts/accounts.ts'
import { type Page, type PageQuery, toTime, toTimeOrNull } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import type { AccountsContext } from '../context.ts'
import { holdAccount } from '../logins/proof.ts'
import { lowerOf, type Principal, type User } from '../principal.ts'
import { hashToken, randomToken } from '../secrets.ts'
import type { AccountTables, ApiKeyRow } from '../tables.ts'
import { updateUser } from '../users/store.ts'
import { deleteKey, insertKey, listKeys } from './store.ts'

const MAX_KEYS_PER_USER = 50
const SHOWN_LENGTH = 11

function toApiKey(row: ApiKeyRow): ApiKey {
  return {
    id: row.id,
    name: row.name,
    prefix: row.prefix,
    scopes: JSON.parse(row.scopes ?? 'null'),
    role: row.role,
    created_at: toTime(row.created_at),
    expires_at: toTimeOrNull(row.expires_at),
  }
}

/** The only time that the key itself is known: the database keeps its hash. */
export async function addApiKey(
  accounts: AccountsContext,
  tx: Tx<AccountTables>,
  user: User,
  { name, scopes, expires_in_days }: NewApiKey,
): Promise<CreatedApiKey> {
  // Holds the account's row, so that racing requests count each other's keys, and no demotion misses this one.
  const owner = await updateUser(tx, user.id, {})
  const now = accounts.clock.now()
  const key = `tokiba_${randomToken()}`
  const row: ApiKeyRow = {
    id: accounts.newId(),
    user_id: user.id,
    key_hash: hashToken(key),
    prefix: key.slice(0, SHOWN_LENGTH),
    name,
    scopes: scopes ? JSON.stringify([...new Set(scopes)]) : null,
    role: lowerOf(user.role, owner?.role ?? 'user'),
    created_at: now,
    expires_at: expires_in_days ? now + expires_in_days * DAY_MS : null,
  }
  await insertKey(tx, row)
  if ((await listKeys(tx, user.id, undefined, MAX_KEYS_PER_USER + 1)).length > MAX_KEYS_PER_USER) {
    throw new Refusal('too_many_api_keys', `An account may have ${MAX_KEYS_PER_USER} API keys. Revoke one first`)
  }
  return { ...toApiKey(row), api_key: key }
}

export function createApiKey(
  accounts: AccountsContext,
  principal: Principal,
  request: NewApiKey,
): Promise<CreatedApiKey> {
  const { user } = principal
  return accounts.db.transaction(async (tx) => {
    await holdAccount(accounts, tx, principal)
    const key = await addApiKey(accounts, tx, user, request)
    // An admin's key can do an admin's deeds. Anyone else's is their own affair.
    if (user.role === 'admin')
      await accounts.audit.record(tx, user, 'site.create_admin_key', `${key.name} (${key.prefix}…)`)
    return key
  })
}

export async function listApiKeys(
  { db }: AccountsContext,
  user: User,
  { cursor, limit }: PageQuery,
): Promise<Page<ApiKey>> {
  return toPage(await listKeys(db.primary, user.id, idCursor(cursor), limit + 1), limit, (row) => row.id, toApiKey)
}

export async function revokeApiKey({ db, audit }: AccountsContext, user: User, id: string): Promise<void> {
  await db.transaction(async (tx) => {
    const key = (await listKeys(tx, user.id, undefined, MAX_KEYS_PER_USER)).find((row) => row.id === id)
    if (!key || !(await deleteKey(tx, user.id, id))) throw new Refusal('not_found', 'No such API key')
    if (key.role === 'admin') await audit.record(tx, user, 'site.revoke_admin_key', `${key.name} (${key.prefix}…)`)
  })
}
