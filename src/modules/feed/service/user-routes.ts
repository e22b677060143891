import { Session } from '../../../contracts/accounts.ts'
import { NoContent } from '../../../contracts/common.ts'
import { AppUser, AppUserFields, ExternalIdParams } from '../../../contracts/feed/service.ts'
import type { Api } from '../../../platform/http/api.ts'
import { type Apps, requireServiceKeyId } from '../../accounts/index.ts'
import type { PersonalData } from '../../site/index.ts'

export function appUserRoutes(api: Api, apps: Apps, personalData: PersonalData): void {
  const config = { access: 'service' } as const
  const params = ExternalIdParams

  api.put(
    '/service/users/:external_id',
    {
      config,
      schema: {
        summary: "Make or update one of the app's users",
        description: 'The account has no password. Without `display_name`, the one that it has stays.',
        params,
        body: AppUserFields,
        response: { 200: AppUser, 201: AppUser },
      },
    },
    async (request, reply) => {
      const { user, outcome } = await apps.putUser(request.params.external_id, request.body)
      return reply.code(outcome === 'created' ? 201 : 200).send(user)
    },
  )

  api.get(
    '/service/users/:external_id',
    { config, schema: { summary: "Read one of the app's users", params, response: { 200: AppUser } } },
    (request) => apps.readUser(request.params.external_id),
  )

  api.delete(
    '/service/users/:external_id',
    { config, schema: { summary: "Delete one of the app's users for good", params, response: { 204: NoContent } } },
    async (request, reply) => {
      await personalData.deleteAccount((await apps.readUser(request.params.external_id)).id, 'app')
      return reply.code(204).send(null)
    },
  )

  api.post(
    '/service/users/:external_id/tokens',
    { config, schema: { summary: 'Issue tokens that open the feed as this user', params, response: { 201: Session } } },
    async (request, reply) =>
      reply.code(201).send(await apps.issueTokens(requireServiceKeyId(request), request.params.external_id)),
  )

  api.delete(
    '/service/users/:external_id/tokens',
    { config, schema: { summary: "End all of this user's tokens", params, response: { 204: NoContent } } },
    async (request, reply) => {
      await apps.endLogins(request.params.external_id)
      return reply.code(204).send(null)
    },
  )
}
