import { IdParams, NoContent, PageQuery, pageOf } from '../../../contracts/common.ts'
import { CreatedServiceKey, NewServiceKey, ServiceKey } from '../../../contracts/feed/service.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import type { ServiceKeys } from './keys.ts'

export function serviceKeyRoutes(api: Api, keys: ServiceKeys): void {
  const config = { access: 'admin', loginOnly: true } as const

  api.get(
    '/admin/service-keys',
    {
      config,
      schema: { summary: 'List the service keys', querystring: PageQuery, response: { 200: pageOf(ServiceKey) } },
    },
    (request) => keys.list(request.query),
  )

  api.post(
    '/admin/service-keys',
    { config, schema: { summary: 'Make a service key', body: NewServiceKey, response: { 201: CreatedServiceKey } } },
    async (request, reply) => reply.code(201).send(await keys.create(requireUser(request), request.body.name)),
  )

  api.delete(
    '/admin/service-keys/:id',
    {
      config,
      schema: {
        summary: 'Revoke a service key, and the tokens that it issued',
        params: IdParams,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      await keys.revoke(requireUser(request), request.params.id)
      return reply.code(204).send(null)
    },
  )
}
