import type { FastifyReply, FastifyRequest } from 'fastify'
import { z } from 'zod'
import { LoginRequest, PasswordChange, RefreshRequest, Registration, Session } from '../../../contracts/accounts.ts'
import { NoContent } from '../../../contracts/common.ts'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { AccountsContext } from '../context.ts'
import { type Client, requireUser } from '../principal.ts'
import { register } from '../users/register.ts'
import { describeMe } from '../users/users.ts'
import { isFromWebApp, namedClientOf, readRefreshCookie, writeCookies, writeDeviceCookie } from './cookies.ts'
import { changePassword, type Login, logIn, logOut, refreshLogin } from './logins.ts'
import { ACCESS_TOKEN_MS } from './tokens.ts'

export function loginRoutes(api: Api, accounts: AccountsContext): void {
  const config = { access: 'anonymous' } as const
  // Whoever has to submit must be able to get in, and to stay in.
  const vital = { ...config, vital: true }
  const usesCookies = (request: FastifyRequest): boolean => isFromWebApp(request, accounts.publicUrl())

  async function session(reply: FastifyReply, byCookie: boolean, { id, user, refreshToken }: Login): Promise<Session> {
    if (byCookie) writeCookies(reply, { refresh: refreshToken, view: await accounts.tokens.sign('view', user.id, id) })
    return {
      user: await describeMe(accounts, user),
      access_token: await accounts.tokens.sign('access', user.id, id),
      expires_in: ACCESS_TOKEN_MS / 1000,
      refresh_token: byCookie ? undefined : refreshToken,
    }
  }

  /** Only a confined account is given a device cookie. */
  async function boundSession(
    reply: FastifyReply,
    byCookie: boolean,
    open: (client: Client) => Promise<Login>,
  ): Promise<Session> {
    const client = namedClientOf(reply.request)
    const login = await open(client)
    if (login.user.confinement !== null) writeDeviceCookie(reply, client.device)
    return session(reply, byCookie, login)
  }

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
        .send(await session(reply, usesCookies(request), await register(accounts, request.body, request.ip))),
  )

  api.post(
    '/auth/login',
    { config: vital, schema: { summary: 'Log in', body: LoginRequest, response: { 200: Session } } },
    async (request, reply) =>
      boundSession(reply, usesCookies(request), (client) => logIn(accounts, request.body, client)),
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
      if (!usesCookies(request))
        return boundSession(reply, false, (client) => refreshLogin(accounts, bodyToken(request.body), false, client))
      const token = readRefreshCookie(request)
      if (!token) return reply.code(204).send(null)
      try {
        return await boundSession(reply, true, (client) => refreshLogin(accounts, token, true, client))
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
      const byCookie = usesCookies(request)
      const token = byCookie ? readRefreshCookie(request) : bodyToken(request.body)
      if (token) await logOut(accounts, token)
      if (byCookie) writeCookies(reply)
      return reply.code(204).send(null)
    },
  )

  api.put(
    '/me/password',
    {
      config: { access: 'user', loginOnly: true },
      schema: {
        summary: 'Change your password',
        description: 'Ends all your logins and answers with a new one. API keys stay valid.',
        body: PasswordChange,
        response: { 200: Session },
      },
    },
    async (request, reply) =>
      session(
        reply,
        usesCookies(request),
        await changePassword(accounts, requireUser(request), request.body, request.ip),
      ),
  )
}
