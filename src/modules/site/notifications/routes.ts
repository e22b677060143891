import { IdParams, NoContent, pageOf } from '../../../contracts/common.ts'
import {
  CategoryChange,
  CategoryParams,
  CategorySettings,
  Notification,
  NotificationChange,
  NotificationQuery,
  ReadUpTo,
  Unread,
} from '../../../contracts/notifications.ts'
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
        querystring: NotificationQuery,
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
      await inbox.markReadUpTo(requireUser(request), request.body)
      return reply.code(204).send(null)
    },
  )

  api.get(
    '/notifications/categories',
    {
      config,
      schema: {
        summary: 'List the categories of notifications, and which you have muted',
        response: { 200: CategorySettings },
      },
    },
    (request) => inbox.categories(requireUser(request)),
  )

  api.put(
    '/notifications/categories/:category',
    {
      config,
      schema: {
        summary: 'Mute or unmute a category of notifications',
        description: 'Muted ones are kept, but are not counted, and are listed only when their category is asked for.',
        params: CategoryParams,
        body: CategoryChange,
        response,
      },
    },
    async (request, reply) => {
      await inbox.setMuted(requireUser(request), request.params.category, request.body.is_muted)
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
