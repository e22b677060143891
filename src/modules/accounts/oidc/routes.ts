import { Session } from '../../../contracts/accounts.ts'
import { NoContent } from '../../../contracts/common.ts'
import { OidcLink, OidcOutcome, OidcRegistration, OidcReturn, OidcStart, Proof } from '../../../contracts/sign-in.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { AccountsContext } from '../context.ts'
import { hasJustLoggedOut } from '../logins/cookies.ts'
import { answerWithSession, arrive } from '../logins/sessions.ts'
import { requirePrincipal, requireUser } from '../principal.ts'
import { beginLinking, describeLink, finishLinking, unlink } from './linking.ts'
import { beginLogin, finishLogin, registerIdentity } from './logging-in.ts'

export function oidcRoutes(api: Api, accounts: AccountsContext): void {
  // Not vital: a slow provider would hold the places that are kept for submissions.
  const guest = { access: 'anonymous' } as const
  const own = { access: 'user', loginOnly: true } as const

  api.post(
    '/auth/oidc/start',
    { config: guest, schema: { summary: 'Begin a login through the provider', response: { 200: OidcStart } } },
    (request) => beginLogin(accounts, hasJustLoggedOut(request)),
  )

  api.post(
    '/auth/oidc/finish',
    {
      config: guest,
      schema: { summary: 'Finish a login through the provider', body: OidcReturn, response: { 200: OidcOutcome } },
    },
    async (request, reply) => {
      const { client, session } = arrive(accounts, reply)
      const outcome = await finishLogin(accounts, request.body, client)
      return 'login' in outcome ? { session: await session(outcome.login) } : outcome
    },
  )

  api.post(
    '/auth/oidc/register',
    {
      config: guest,
      schema: { summary: 'Make an account for a new identity', body: OidcRegistration, response: { 201: Session } },
    },
    async (request, reply) =>
      reply
        .code(201)
        .send(await answerWithSession(accounts, reply, (client) => registerIdentity(accounts, request.body, client))),
  )

  api.get(
    '/me/oidc',
    { config: own, schema: { summary: 'Whether you can log in through the provider', response: { 200: OidcLink } } },
    (request) => describeLink(accounts, requireUser(request)),
  )

  api.post(
    '/me/oidc/start',
    { config: own, schema: { summary: 'Begin linking your identity', body: Proof, response: { 200: OidcStart } } },
    (request) => beginLinking(accounts, requirePrincipal(request), request.body),
  )

  api.post(
    '/me/oidc/finish',
    { config: own, schema: { summary: 'Finish linking your identity', body: OidcReturn, response: { 200: OidcLink } } },
    (request) => finishLinking(accounts, requirePrincipal(request), request.body),
  )

  api.post(
    '/me/oidc/removal',
    { config: own, schema: { summary: 'Unlink your identity', body: Proof, response: { 204: NoContent } } },
    async (request, reply) => {
      await unlink(accounts, requirePrincipal(request), request.body)
      return reply.code(204).send(null)
    },
  )
}
