import { z } from 'zod'
import { Session } from '../../../contracts/accounts.ts'
import { IdParams } from '../../../contracts/common.ts'
import { LinkOwner, LinkToken, PasswordReset, ResetLink, ResetRequest } from '../../../contracts/sign-in.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { AccountsContext } from '../context.ts'
import { answerWithSession } from '../logins/sessions.ts'
import { requireUser } from '../principal.ts'
import { askForReset, issueResetLink, ownerOfResetLink, resetPassword } from './recovery.ts'

export function recoveryRoutes(api: Api, accounts: AccountsContext): void {
  const config = { access: 'anonymous' } as const

  api.post(
    '/auth/forgot-password',
    {
      config,
      schema: {
        summary: 'Ask for a reset link by mail',
        body: ResetRequest,
        response: { 202: z.object({}).describe('The same whether or not an account has the address') },
      },
    },
    async (request, reply) => {
      await askForReset(accounts, request.body, request.ip)
      return reply.code(202).send({})
    },
  )

  api.post(
    '/auth/reset-password/check',
    {
      config,
      schema: { summary: 'Whose reset link this is. It stays good', body: LinkToken, response: { 200: LinkOwner } },
    },
    (request) => ownerOfResetLink(accounts, request.body.token),
  )

  api.post(
    '/auth/reset-password',
    {
      config,
      schema: {
        summary: 'Set a password with a reset link',
        description: "Ends the account's logins, API keys and link to the provider, and answers with a new login.",
        body: PasswordReset,
        response: { 200: Session },
      },
    },
    (request, reply) => answerWithSession(accounts, reply, (client) => resetPassword(accounts, request.body, client)),
  )

  api.post(
    '/admin/users/:id/reset-link',
    {
      config: { access: 'admin', loginOnly: true },
      schema: {
        summary: 'Make a link with which someone chooses a new password',
        params: IdParams,
        response: { 201: ResetLink },
      },
    },
    async (request, reply) =>
      reply.code(201).send(await issueResetLink(accounts, requireUser(request), request.params.id)),
  )
}
