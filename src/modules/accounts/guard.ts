import type { FastifyContextConfig, FastifyRequest } from 'fastify'
import { ACT_AS_HEADER } from '../../contracts/accounts.ts'
import { Refusal } from '../../contracts/errors.ts'
import { actingAs, checkServiceKey, hasServiceKey } from './apps/acting.ts'
import { requireBinding } from './confinement/binding.ts'
import type { AccountsContext } from './context.ts'
import { keyPrincipal, loginPrincipal, readAgain } from './credentials.ts'
import { clientOf, readViewCookie } from './logins/cookies.ts'
import { hasRole, hasScope, type Principal } from './principal.ts'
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
  const principal = request.principal
    ? await identifyAgain(accounts, request.principal)
    : await identify(accounts, request, declared, isRead && declared.viewCookie === true)
  if (!principal) {
    if (access === 'public') return
    throw new Refusal('unauthenticated')
  }
  if (access === 'service') throw new Refusal('forbidden', 'This needs a service key')
  if (principal.user.isSuspended) throw new Refusal('account_suspended')
  if (access !== 'public' && !hasRole(principal.user, access))
    throw new Refusal('forbidden', `This needs the role ${access}`)
  if (principal.user.confinement !== null && !declared.allowConfined) {
    throw new Refusal('forbidden', 'This login opens only its contest or exam')
  }
  await requireBinding(accounts, principal)
  if (declared.loginOnly && principal.credential.kind !== 'login') {
    throw new Refusal('forbidden', 'This needs a login, not an API key')
  }
  const scope = `${declared.area ?? 'site'}:${isRead ? 'read' : 'write'}`
  if (!declared.anyScope && !hasScope(principal, scope))
    throw new Refusal('forbidden', `This key or token lacks the scope ${scope}`)
  request.principal = principal
}

/** By the login and not by its token, which may well expire during a long upload. */
async function identifyAgain(accounts: AccountsContext, was: Principal): Promise<Principal> {
  const principal = await readAgain(accounts, was)
  if (!principal) throw new Refusal('unauthenticated', 'The login or key ended while this request was being sent')
  // An upload's handler has already acted on the former role.
  if (!hasRole(principal.user, was.user.role))
    throw new Refusal('forbidden', 'You lost a role while this request was being sent')
  return principal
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
  const client = clientOf(request)
  if (hasServiceKey(request)) return actingAs(accounts, request, declared, client)
  // Ignoring it would do the deed in the caller's own name.
  if (ACT_AS_HEADER in request.headers) throw new Refusal('forbidden', 'X-Tokiba-Act-As needs a service key')
  if (key !== undefined) {
    const principal = await keyPrincipal(accounts, 'key_hash', hashToken(String(key)), client)
    if (!principal) throw new Refusal('unauthenticated', 'The API key is wrong, expired or revoked')
    return principal
  }
  if (token !== undefined) {
    const principal = await loginPrincipal(accounts, await accounts.tokens.loginOf('access', token), client)
    if (!principal) throw new Refusal('unauthenticated', 'The access token is wrong, expired or revoked')
    return principal
  }
  const cookie = acceptsCookie ? readViewCookie(request) : undefined
  return cookie ? loginPrincipal(accounts, await accounts.tokens.loginOf('view', cookie), client) : undefined
}
