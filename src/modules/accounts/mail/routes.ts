import { NoContent } from '../../../contracts/common.ts'
import { EmailChange, LinkOwner, LinkToken, OwnEmail, Proof } from '../../../contracts/sign-in.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { AccountsContext } from '../context.ts'
import { requirePrincipal, requireUser } from '../principal.ts'
import { describeEmail, proposeEmail, removeEmail, verifyEmail } from './addresses.ts'

export function emailRoutes(api: Api, accounts: AccountsContext): void {
  const config = { access: 'user', loginOnly: true } as const

  api.get('/me/email', { config, schema: { summary: 'Your mail address', response: { 200: OwnEmail } } }, (request) =>
    describeEmail(accounts, requireUser(request)),
  )

  api.put(
    '/me/email',
    {
      config,
      schema: { summary: 'Mail a link that makes an address yours', body: EmailChange, response: { 200: OwnEmail } },
    },
    (request) => proposeEmail(accounts, requirePrincipal(request), request.body),
  )

  api.post(
    '/me/email/removal',
    { config, schema: { summary: 'Remove your mail address', body: Proof, response: { 204: NoContent } } },
    async (request, reply) => {
      await removeEmail(accounts, requirePrincipal(request), request.body)
      return reply.code(204).send(null)
    },
  )

  api.post(
    '/auth/verify-email',
    {
      config: { access: 'anonymous' },
      schema: { summary: 'Verify an address with its link', body: LinkToken, response: { 200: LinkOwner } },
    },
    (request) => verifyEmail(accounts, request.body.token),
  )
}
