import { ApiKey, CreatedApiKey, NewApiKey } from '../../../contracts/accounts.ts'
import { IdParams, NoContent, PageQuery, pageOf } from '../../../contracts/common.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { AccountsContext } from '../context.ts'
import { requirePrincipal, requireUser } from '../principal.ts'
import { createApiKey, listApiKeys, revokeApiKey } from './api-keys.ts'

export function apiKeyRoutes(api: Api, accounts: AccountsContext): void {
  const config = { access: 'user', loginOnly: true } as const

  api.get(
    '/me/api-keys',
    { config, schema: { summary: 'List your API keys', querystring: PageQuery, response: { 200: pageOf(ApiKey) } } },
    (request) => listApiKeys(accounts, requireUser(request), request.query),
  )

  api.post(
    '/me/api-keys',
    { config, schema: { summary: 'Make an API key', body: NewApiKey, response: { 201: CreatedApiKey } } },
    async (request, reply) =>
      reply.code(201).send(await createApiKey(accounts, requirePrincipal(request), request.body)),
  )

  api.delete(
    '/me/api-keys/:id',
    { config, schema: { summary: 'Revoke an API key', params: IdParams, response: { 204: NoContent } } },
    async (request, reply) => {
      await revokeApiKey(accounts, requireUser(request), request.params.id)
      return reply.code(204).send(null)
    },
  )
}
