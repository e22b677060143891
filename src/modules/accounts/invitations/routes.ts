import { Invitation, ListedInvitation, NewInvitation } from '../../../contracts/accounts.ts'
import { IdParams, NoContent, PageQuery, pageOf } from '../../../contracts/common.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { AccountsContext } from '../context.ts'
import { requirePrincipal, requireUser } from '../principal.ts'
import { invite, listOpenInvitations, revokeInvitation } from './invitations.ts'

export function invitationRoutes(api: Api, accounts: AccountsContext): void {
  const config = { access: 'admin' } as const

  api.post(
    '/admin/invitations',
    {
      config,
      schema: { summary: 'Make a link that registers accounts', body: NewInvitation, response: { 201: Invitation } },
    },
    async (request, reply) => reply.code(201).send(await invite(accounts, requirePrincipal(request), request.body)),
  )

  api.get(
    '/admin/invitations',
    {
      config,
      schema: {
        summary: 'List the invitations that have not expired, newest first',
        querystring: PageQuery,
        response: { 200: pageOf(ListedInvitation) },
      },
    },
    (request) => listOpenInvitations(accounts, request.query),
  )

  api.delete(
    '/admin/invitations/:id',
    { config, schema: { summary: 'Revoke an invitation', params: IdParams, response: { 204: NoContent } } },
    async (request, reply) => {
      await revokeInvitation(accounts, requireUser(request), request.params.id)
      return reply.code(204).send(null)
    },
  )
}
