import { IdParams, NoContent, PageQuery, pageOf } from '../../../../contracts/common.ts'
import { Extension, ExtensionChange, ExtensionParams } from '../../../../contracts/judge/courses/assignments.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { requireUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { requireAssignment } from '../access.ts'
import { listExtensions, type NotifyOfExtension, setExtension } from './extensions.ts'

export function extensionRoutes(api: Api, judge: JudgeContext, notify: NotifyOfExtension): void {
  const config = { access: 'user' } as const

  api.get(
    '/assignments/:id/extensions',
    {
      config,
      schema: {
        summary: 'List the students who have a deadline of their own',
        params: IdParams,
        querystring: PageQuery,
        response: { 200: pageOf(Extension) },
      },
    },
    async (request) => {
      const access = await requireAssignment(judge, requireUser(request), request.params.id, 'assistant')
      return listExtensions(judge, access, request.query)
    },
  )

  api.put(
    '/assignments/:id/extensions/:user_id',
    {
      config,
      schema: {
        summary: 'Give a student a later deadline',
        description: 'It also covers work that they have already sent.',
        params: ExtensionParams,
        body: ExtensionChange,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      const access = await requireAssignment(judge, requireUser(request), request.params.id, 'assistant')
      await setExtension(judge, notify, access, request.params.user_id, request.body)
      return reply.code(204).send(null)
    },
  )

  api.delete(
    '/assignments/:id/extensions/:user_id',
    { config, schema: { summary: 'Take an extension back', params: ExtensionParams, response: { 204: NoContent } } },
    async (request, reply) => {
      const access = await requireAssignment(judge, requireUser(request), request.params.id, 'assistant')
      await setExtension(judge, notify, access, request.params.user_id, undefined)
      return reply.code(204).send(null)
    },
  )
}
