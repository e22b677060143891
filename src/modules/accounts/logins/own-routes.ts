import { IdParams, NoContent, PageQuery, pageOf } from '../../../contracts/common.ts'
import { OwnLogin } from '../../../contracts/sign-in.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { AccountsContext } from '../context.ts'
import { requirePrincipal } from '../principal.ts'
import { endLogin, endOtherLogins, listOwnLogins } from './own-logins.ts'

export function ownLoginRoutes(api: Api, accounts: AccountsContext): void {
  const config = { access: 'user', loginOnly: true } as const
  const response = { 204: NoContent }

  api.get(
    '/me/logins',
    {
      config,
      schema: { summary: 'Your logins, newest first', querystring: PageQuery, response: { 200: pageOf(OwnLogin) } },
    },
    (request) => listOwnLogins(accounts, requirePrincipal(request), request.query),
  )

  api.delete(
    '/me/logins',
    { config, schema: { summary: 'End all your logins but this one', response } },
    async (request, reply) => {
      await endOtherLogins(accounts, requirePrincipal(request))
      return reply.code(204).send(null)
    },
  )

  api.delete(
    '/me/logins/:id',
    { config, schema: { summary: 'End one of your logins', params: IdParams, response } },
    async (request, reply) => {
      await endLogin(accounts, requirePrincipal(request), request.params.id)
      return reply.code(204).send(null)
    },
  )
}
