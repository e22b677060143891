import { z } from 'zod'
import { IdParams, NoContent } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { OwnDeletion } from '../../../contracts/privacy.ts'
import { Grounds } from '../../../contracts/reports.ts'
import type { Api } from '../../../platform/http/api.ts'
import { sendUserFile } from '../../../platform/http/send-file.ts'
import { type Accounts, requirePrincipal, requireUser } from '../../accounts/index.ts'
import type { Privacy } from './privacy.ts'

const ZIP = 'application/zip'

export function privacyRoutes(api: Api, accounts: Accounts, privacy: Privacy): void {
  api.get(
    '/me/export',
    {
      config: { access: 'user', loginOnly: true },
      exposeHeadRoute: false,
      schema: {
        summary: 'Download all your data as one zip',
        response: { 200: { content: { [ZIP]: { schema: z.unknown() } }, description: 'The zip' } },
      },
    },
    async (request, reply) => {
      const user = requireUser(request)
      return sendUserFile(reply, `${user.username}-data.zip`, await privacy.exportData(user), ZIP)
    },
  )

  api.post(
    '/me/deletion',
    {
      config: { access: 'user', loginOnly: true },
      schema: { summary: 'Delete your account for good', body: OwnDeletion, response: { 204: NoContent } },
    },
    async (request, reply) => {
      const principal = requirePrincipal(request)
      await accounts.requireProof(principal, request.body.password)
      await privacy.deleteAccount(principal.user.id, 'self')
      return reply.code(204).send(null)
    },
  )

  api.post(
    '/admin/users/:id/deletion',
    {
      config: { access: 'admin', loginOnly: true },
      schema: {
        summary: "Delete somebody else's account for good",
        params: IdParams,
        body: Grounds,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      const admin = requireUser(request)
      if (admin.id === request.params.id) {
        throw new Refusal('forbidden', 'Delete your own account in Settings, which asks for your password')
      }
      await privacy.deleteAccount(request.params.id, { admin, reason: request.body.reason })
      return reply.code(204).send(null)
    },
  )
}
