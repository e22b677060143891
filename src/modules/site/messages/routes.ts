import { IdParams, pageOf } from '../../../contracts/common.ts'
import { NewMessage, NewThread, Thread, ThreadChange, ThreadQuery, ThreadSummary } from '../../../contracts/messages.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import type { Messages } from './messages.ts'

export function messageRoutes(api: Api, messages: Messages): void {
  // Not the site's scope, which another app holds for its users' notifications.
  const config = { access: 'user', area: 'accounts' } as const
  const list = { querystring: ThreadQuery, response: { 200: pageOf(ThreadSummary) } }
  const one = { params: IdParams, response: { 200: Thread } }
  const created = { response: { 201: Thread } }

  api.get(
    '/messages',
    { config, schema: { summary: 'List your threads with the staff, latest first', ...list } },
    (request) => messages.list(requireUser(request), request.query),
  )

  api.get(
    '/admin/messages',
    { config: { access: 'admin' }, schema: { summary: "List everyone's threads, latest first", ...list } },
    (request) => messages.list(undefined, request.query),
  )

  api.post(
    '/messages',
    { config, schema: { summary: 'Write to the staff', body: NewThread, ...created } },
    async (request, reply) => reply.code(201).send(await messages.begin(requireUser(request), request.body)),
  )

  api.get('/messages/:id', { config, schema: { summary: 'Read a thread', ...one } }, (request) =>
    messages.show(requireUser(request), request.params.id),
  )

  api.patch(
    '/messages/:id',
    { config, schema: { summary: 'Close or reopen a thread', body: ThreadChange, ...one } },
    (request) => messages.close(requireUser(request), request.params.id, request.body.is_closed),
  )

  api.post(
    '/messages/:id/replies',
    { config, schema: { summary: 'Reply in a thread', params: IdParams, body: NewMessage, ...created } },
    async (request, reply) =>
      reply.code(201).send(await messages.reply(requireUser(request), request.params.id, request.body.text)),
  )
}
