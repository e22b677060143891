import type { FastifyReply, FastifyRequest } from 'fastify'
import { ERRORS, Refusal } from '../../../../contracts/errors.ts'
import type { ClicsQuery } from '../../../../contracts/judge/contests/clics-api.ts'
import { logFailure, toRefusal } from '../../../../platform/http/problem-details.ts'
import { setRetryAfter } from '../../../../platform/http/retry-after.ts'
import { addressKey } from '../../../../platform/limits/rate-limits.ts'
import { type CredentialChecks, hasScope } from '../../../accounts/index.ts'
import { type Clics, requireView, type View } from './view.ts'

/** The cookie lets a page link to a download. */
export const CLICS_ROUTE = { access: 'public', allowConfined: true, viewCookie: true } as const

/** Makes HTTP Basic credentials the request's principal. An API key serves as the password, under any name. */
export async function acceptBasic(checks: CredentialChecks, request: FastifyRequest): Promise<void> {
  const encoded = /^Basic(?: +(.*))?$/i.exec(request.headers.authorization ?? '')
  if (!encoded) return
  const [username = '', ...rest] = Buffer.from(encoded[1] ?? '', 'base64')
    .toString()
    .split(':')
  const password = rest.join(':')
  // What a tool sends when it was given no account.
  if (username === '' && password === '') return
  const principal =
    (await checks.checkApiKey(password, request.ip)) ?? (await checks.checkPassword(username, password, request.ip))
  if (!principal) throw new Refusal('unauthenticated', 'The username or the password is wrong')
  if (!hasScope(principal, 'judge:read')) throw new Refusal('forbidden', 'This key lacks the scope judge:read')
  request.principal = principal
}

/** For an answer that lasts: the function that gives the caller's view as it is now, or undefined once they have none. */
export function lookAgain(
  clics: Clics,
  checks: CredentialChecks,
  { principal }: FastifyRequest,
  first: View,
  query: ClicsQuery,
): () => Promise<View | undefined> {
  return async () => {
    const now = principal && (await checks.recheck(principal))
    if (principal && !now) return undefined
    return requireView(clics, now?.user, first.contest.id, query).catch((error: unknown) => {
      if (error instanceof Refusal) return undefined
      throw error
    })
  }
}

/** Whose limits a request counts against. */
export function callerKey({ principal, ip }: FastifyRequest): string {
  return principal?.user.id ?? addressKey(ip)
}

/** The standard has its own shape for errors, and 400 for bad input. */
export function sendClicsError(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const { code, message, options } = toRefusal(error, request)
  const status = code === 'invalid_input' ? 400 : ERRORS[code].status
  if (status >= 500) logFailure(error, request)
  if (status === 401) reply.header('www-authenticate', 'Basic realm="Contest API", charset="UTF-8"')
  setRetryAfter(reply, options.retryAfterMs)
  reply.removeHeader('content-disposition')
  void reply
    .code(status)
    .type('application/json')
    .send(JSON.stringify({ code: status, message }))
}
