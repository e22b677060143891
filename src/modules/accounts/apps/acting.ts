import type { FastifyContextConfig, FastifyRequest } from 'fastify'
import { ACT_AS_HEADER } from '../../../contracts/accounts.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { HOUR_MS } from '../../../platform/clock.ts'
import { isId } from '../../../platform/ids.ts'
import type { AccountsContext } from '../context.ts'
import { type Client, type Principal, toActor, type User } from '../principal.ts'
import { hashToken } from '../secrets.ts'
import type { ServiceKeyRow } from '../tables.ts'
import { findUser, findUserByName } from '../users/store.ts'
import { findAppUsers, findServiceKey, noteServiceKeyUse } from './store.ts'

/** No personal key begins like this. */
export const SERVICE_KEY_PREFIX = 'tokibasvc_'

/** Without a role, `site` is only the notifications. */
const APP_SCOPES = ['feed:read', 'feed:write', 'site:read', 'site:write']

/** All that comes of a service key, directly or by a token that it issued: no role, and no module but the feed. */
export function appPrincipal(user: User, credential: Principal['credential'], client: Client): Principal {
  return { user: { ...user, role: 'user', scopes: APP_SCOPES }, credential, scopes: APP_SCOPES, client }
}

export function hasServiceKey({ headers }: FastifyRequest): boolean {
  return String(headers['x-api-key']).startsWith(SERVICE_KEY_PREFIX)
}

/** A database that takes no writes must not stop the app's reads. */
async function noteUse({ db, clock, log }: AccountsContext, { id, used_at }: ServiceKeyRow): Promise<void> {
  if (used_at !== null && clock.now() - used_at < HOUR_MS) return
  await db
    .transaction((tx) => noteServiceKeyUse(tx, id, clock.now()))
    .catch((err: unknown) => log.warn({ err }, "a service key's use was not noted"))
}

/** The id of the service key that the request carries. */
export async function checkServiceKey(accounts: AccountsContext, { headers }: FastifyRequest): Promise<string> {
  const key = await findServiceKey(accounts.db.primary, 'key_hash', hashToken(String(headers['x-api-key'])))
  if (!key) throw new Refusal('unauthenticated', 'The service key is wrong or revoked')
  await noteUse(accounts, key)
  return key.id
}

/** The person for whom a service key acts: an app's user named by the header, or anyone on a route that allows it. */
export async function actingAs(
  accounts: AccountsContext,
  request: FastifyRequest,
  declared: FastifyContextConfig,
  client: Client,
): Promise<Principal> {
  const credential = { kind: 'service_key', id: await checkServiceKey(accounts, request) } as const
  const db = accounts.db.primary
  const externalId = request.headers[ACT_AS_HEADER]
  if (externalId !== undefined) {
    const [row] = await findAppUsers(db, [String(externalId)])
    if (!row) throw new Refusal('user_not_found', 'No user has the external id in X-Tokiba-Act-As')
    return appPrincipal(toActor(row, accounts.clock.now()), credential, client)
  }
  const name = declared.serviceActsForAnyone ? (request.params as { id: string }).id : 'me'
  if (name === 'me') throw new Refusal('forbidden', 'A service key must name one of its users in X-Tokiba-Act-As')
  // The route's own check of the name comes later, and no database takes a NUL.
  if (name.includes('\0')) throw new Refusal('user_not_found')
  const row = (isId(name) ? await findUser(db, 'id', name) : undefined) ?? (await findUserByName(db, name))
  if (!row || row.is_temporary) throw new Refusal('user_not_found')
  return appPrincipal(toActor(row, accounts.clock.now()), credential, client)
}

export async function recheckActing({ db, clock }: AccountsContext, was: Principal): Promise<Principal | undefined> {
  if (!(await findServiceKey(db.primary, 'id', was.credential.id))) return undefined
  const row = await findUser(db.primary, 'id', was.user.id)
  return row && appPrincipal(toActor(row, clock.now()), was.credential, was.client)
}
