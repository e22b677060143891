import { IdParams, NoContent } from '../../../contracts/common.ts'
import { CommentParams } from '../../../contracts/feed/comments.ts'
import { Grounds, NewReport } from '../../../contracts/reports.ts'
import type { Api } from '../../../platform/http/api.ts'
import { optionalUser, requireUser } from '../../accounts/index.ts'
import type { Moderation } from './moderation.ts'

const THINGS = [
  { name: 'post', path: '/posts/:id', params: IdParams },
  { name: 'comment', path: '/posts/:id/comments/:comment_id', params: CommentParams },
]

export function moderationRoutes(api: Api, moderation: Moderation): void {
  for (const { name, path, params } of THINGS) {
    const schema = { params, response: { 204: NoContent } }

    api.post(
      `${path}/reports`,
      {
        config: { access: 'public' },
        schema: { ...schema, summary: `Report a ${name} to the admins`, body: NewReport },
      },
      async (request, reply) => {
        await moderation.report({ user: optionalUser(request), address: request.ip }, request.params, request.body)
        return reply.code(204).send(null)
      },
    )

    api.post(
      `${path}/take-down`,
      {
        config: { access: 'admin' },
        schema: { ...schema, summary: `Delete a ${name}, and tell its writer why`, body: Grounds },
      },
      async (request, reply) => {
        await moderation.takeDown(requireUser(request), request.params, request.body.reason)
        return reply.code(204).send(null)
      },
    )
  }
}
