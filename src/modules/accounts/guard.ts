import type { FastifyContextConfig, FastifyRequest } from 'fastify'
import { ACT_AS_HEADER } from '../../contracts/accounts.ts'
import { Refusal } from '../../contracts/errors.ts'
import { findKeyHolder } from './api-keys/store.ts'
import { actingAs, appPrincipal, checkServiceKey, hasServiceKey, recheckActing } from './apps/acting.ts'
import type { AccountsContext } from './context.ts'
import { readViewCookie } from './logins/cookies.ts'
import { findLoginHolder } from './logins/store.ts'
import { hasRole, hasScope, type Principal, toUser } from './principal.ts'
import { hashToken } from './secrets.ts'

/** Sets the request's principal, and throws unless that may use a route with this declaration. */
export async function guardRequest(
  accounts: AccountsContext,
  request: FastifyRequest,
  declared: FastifyContextConfig,
): Promise<void> {
  const { access, sharedToken } = declared
  if (access === 'anonymous') return
  if (access === undefined) throw new Refusal('forbidden')
  if (sharedToken && hashToken(bearerToken(request) ?? '') === hashToken(sharedToken)) return

  if (access === 'service' && hasServiceKey(request)) {
    request.serviceKeyId = await checkServiceKey(accounts, request)
    return
  }

  const isRead = request.method === 'GET' || request.method === 'HEAD'
  const principal = await identify(accounts, request, declared, isRead && declared.viewCookie === true)
  if (!principal) {
    if (access === 'public') return
    throw new Refusal('unauthenticated')
  }
  if (access === 'service') throw new Refusal('forbidden', 'This needs a service key')
  if (principal.user.isSuspended) throw new Refusal('account_suspended')
  if (access !== 'public' && !hasRole(principal.user, access))
    throw new Refusal('forbidden', `This needs the role ${access}`)
  if (principal.confinement !== null && !declared.allowConfined) {
    throw new Refusal('forbidden', 'This login opens only its contest or exam')
  }
  if (declared.loginOnly && principal.credential.kind !== 'login') {
    throw new Refusal('forbidden', 'This needs a login, not an API key')
  }
  const scope = `${declared.area ?? 'site'}:${isRead ? 'read' : 'write'}`
  if (!declared.anyScope && !hasScope(principal, scope))
    throw new Refusal('forbidden', `This key or token lacks the scope ${scope}`)
  request.principal = principal
}

function bearerToken(request: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1]
}

/** A header that does not check out is refused. A stale cookie, which the browser sends unasked, means a guest. */
async function identify(
  accounts: AccountsContext,
  request: FastifyRequest,
  declared: FastifyContextConfig,
  acceptsCookie: boolean,
): Promise<Principal | undefined> {
  const key = request.headers['x-api-key']
  const token = bearerToken(request)
  if (key !== undefined && token !== undefined) {
    throw new Refusal('bad_request', 'Send an access token or an API key, not both')
  }
  if (hasServiceKey(request)) return actingAs(accounts, request, declared)
  // Ignoring it would do the deed in the caller's own name.
  if (ACT_AS_HEADER in request.headers) throw new Refusal('forbidden', 'X-Tokiba-Act-As needs a service key')
  if (key !== undefined) {
    const principal = await keyPrincipal(accounts, 'key_hash', hashToken(String(key)))
    if (!principal) throw new Refusal('unauthenticated', 'The API key is wrong, expired or revoked')
    return principal
  }
  if (token !== undefined) {
    const principal = await loginPrincipal(accounts, await accounts.tokens.loginOf('access', token))
    if (!principal) throw new Refusal('unauthenticated', 'The access token is wrong, expired or revoked')
    return principal
  }
  const cookie = acceptsCookie ? readViewCookie(request) : undefined
  return cookie ? loginPrincipal(accounts, await accounts.tokens.loginOf('view', cookie)) : undefined
}

async function loginPrincipal({ db, clock }: AccountsContext, id: string | undefined): Promise<Principal | undefined> {
  if (id === undefined) return undefined
  const holder = await findLoginHolder(db.primary, id, clock.now())
  if (holder?.service_key_id) return appPrincipal(holder, { kind: 'login', id })
  return (
    holder && {
      user: { ...toUser(holder), confinement: holder.confinement },
      credential: { kind: 'login', id },
      scopes: null,
      confinement: holder.confinement,
    }
  )
}

async function keyPrincipal(
  { db, clock }: AccountsContext,
  column: 'id' | 'key_hash',
  value: string,
): Promise<Principal | undefined> {
  const holder = await findKeyHolder(db.primary, column, value, clock.now())
  return (
    holder && {
      user: toUser(holder),
      credential: { kind: 'api_key', id: holder.key_id },
      scopes: JSON.parse(holder.scopes ?? 'null'),
      confinement: null,
    }
  )
}

/** The principal as it is now, for a request that lasts. Undefined once it is revoked or suspended. */
export async function recheck(accounts: AccountsContext, was: Principal): Promise<Principal | undefined> {
  const { kind, id } = was.credential
  const principal = await (kind === 'service_key'
    ? recheckActing(accounts, was)
    : kind === 'login'
      ? loginPrincipal(accounts, id)
      : keyPrincipal(accounts, 'id', id))
  return principal?.user.isSuspended ? undefined : principal
}
