import type { FastifyReply, FastifyRequest } from 'fastify'
import type { Session } from '../../../contracts/accounts.ts'
import type { AccountsContext } from '../context.ts'
import type { Client } from '../principal.ts'
import { describeMe } from '../users/users.ts'
import { isFromWebApp, namedClientOf, writeCookies, writeDeviceCookie } from './cookies.ts'
import type { Login } from './logins.ts'
import { ACCESS_TOKEN_MS } from './tokens.ts'

/** One request that starts or renews a login. */
export interface Arrival {
  client: Client
  /** The answer, with its cookies set. Only a confined account is given a device cookie. */
  session(login: Login): Promise<Session>
}

export function usesCookies(accounts: AccountsContext, request: FastifyRequest): boolean {
  return isFromWebApp(request, accounts.publicUrl())
}

/** Refuses a request from another site before anything is done for it. */
export function arrive(accounts: AccountsContext, reply: FastifyReply): Arrival {
  const byCookie = usesCookies(accounts, reply.request)
  const client = namedClientOf(reply.request)
  return {
    client,
    async session({ id, user, refreshToken }) {
      if (user.confinement !== null) writeDeviceCookie(reply, client.device)
      if (byCookie)
        writeCookies(reply, { refresh: refreshToken, view: await accounts.tokens.sign('view', user.id, id) })
      return {
        user: await describeMe(accounts, user),
        access_token: await accounts.tokens.sign('access', user.id, id),
        expires_in: ACCESS_TOKEN_MS / 1000,
        refresh_token: byCookie ? undefined : refreshToken,
      }
    },
  }
}

export async function answerWithSession(
  accounts: AccountsContext,
  reply: FastifyReply,
  open: (client: Client) => Promise<Login>,
): Promise<Session> {
  const { client, session } = arrive(accounts, reply)
  return session(await open(client))
}
