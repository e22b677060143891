import { z } from 'zod'
import { LoginRequest, PasswordChange, RefreshRequest, Registration, Session } from '../../../contracts/accounts.ts'
import { NoContent } from '../../../contracts/common.ts'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { AccountsContext } from '../context.ts'
import { requirePrincipal } from '../principal.ts'
import { register } from '../users/register.ts'
import { changePassword } from './change-password.ts'
import { markLoggedOut, readRefreshCookie, writeCookies } from './cookies.ts'
import { logIn, logOut, refreshLogin } from './logins.ts'
import { answerWithSession, usesCookies } from './sessions.ts'

export function loginRoutes(api: Api, accounts: AccountsContext): void {
  const config = { access: 'anonymous' } as const
  // Whoever has to submit must be able to get in, and to stay in.
  const vital = { ...config, vital: true }

  function bodyToken({ refresh_token }: z.infer<typeof RefreshRequest>): string {
    if (!refresh_token) throw invalidFields({ field: 'refresh_token', code: 'required', message: 'This is required' })
    return refresh_token
  }

  api.post(
    '/auth/register',
    { config, schema: { summary: 'Make an account', body: Registration, response: { 201: Session } } },
    async (request, reply) =>
      reply
        .code(201)
        .send(await answerWithSession(accounts, reply, (client) => register(accounts, request.body, client))),
  )

  api.post(
    '/auth/login',
    { config: vital, schema: { summary: 'Log in', body: LoginRequest, response: { 200: Session } } },
    async (request, reply) => answerWithSession(accounts, reply, (client) => logIn(accounts, request.body, client)),
  )

  api.post(
    '/auth/refresh',
    {
      config: vital,
      schema: {
        summary: 'Exchange a refresh token for new tokens',
        body: RefreshRequest,
        response: { 200: Session, 204: z.null().describe('A browser that is not logged in') },
      },
    },
    async (request, reply) => {
      if (!usesCookies(accounts, request))
        return answerWithSession(accounts, reply, (client) =>
          refreshLogin(accounts, bodyToken(request.body), false, client),
        )
      const token = readRefreshCookie(request)
      if (!token) return reply.code(204).send(null)
      try {
        return await answerWithSession(accounts, reply, (client) => refreshLogin(accounts, token, true, client))
      } catch (error) {
        if (error instanceof Refusal && error.code === 'refresh_token_invalid') writeCookies(reply)
        throw error
      }
    },
  )

  api.post(
    '/auth/logout',
    { config, schema: { summary: 'End a login', body: RefreshRequest, response: { 204: NoContent } } },
    async (request, reply) => {
      const byCookie = usesCookies(accounts, request)
      const token = byCookie ? readRefreshCookie(request) : bodyToken(request.body)
      if (token) await logOut(accounts, token)
      if (byCookie) writeCookies(reply)
      if (byCookie && accounts.provider) markLoggedOut(reply)
      return reply.code(204).send(null)
    },
  )

  api.put(
    '/me/password',
    {
      config: { access: 'user', loginOnly: true },
      schema: {
        summary: 'Change your password, or set a first one',
        description: 'Ends all your logins and answers with a new one. API keys stay valid.',
        body: PasswordChange,
        response: { 200: Session },
      },
    },
    async (request, reply) =>
      answerWithSession(accounts, reply, () => changePassword(accounts, requirePrincipal(request), request.body)),
  )
}
