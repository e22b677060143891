import { IdParams, NoContent, PageQuery, pageOf } from '../../../contracts/common.ts'
import { Notification, NotificationChange, ReadUpTo, Unread } from '../../../contracts/notifications.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import type { Inbox } from './notifications.ts'

export function notificationRoutes(api: Api, inbox: Inbox): void {
  const config = { access: 'user' } as const
  const response = { 204: NoContent }

  api.get(
    '/notifications',
    {
      config,
      schema: {
        summary: 'List your notifications, newest first',
        description: 'The live topic `notifications:USER_ID` says when they change.',
        querystring: PageQuery,
        response: { 200: pageOf(Notification) },
      },
    },
    (request) => inbox.list(requireUser(request), request.query),
  )

  api.get(
    '/notifications/unread',
    { config, schema: { summary: 'Count your unread notifications', response: { 200: Unread } } },
    (request) => inbox.unread(requireUser(request)),
  )

  api.post(
    '/notifications/read',
    { config, schema: { summary: 'Mark your notifications as read', body: ReadUpTo, response } },
    async (request, reply) => {
      await inbox.markReadUpTo(requireUser(request), request.body.up_to)
      return reply.code(204).send(null)
    },
  )

  api.patch(
    '/notifications/:id',
    {
      config,
      schema: {
        summary: 'Mark a notification as read or unread',
        params: IdParams,
        body: NotificationChange,
        response,
      },
    },
    async (request, reply) => {
      await inbox.mark(requireUser(request), request.params.id, request.body.is_read)
      return reply.code(204).send(null)
    },
  )
}
