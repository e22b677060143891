import {
  AnnouncementPreview,
  AnnouncementText,
  NewSiteAnnouncement,
  SiteAnnouncement,
} from '../../../contracts/announcements.ts'
import { IdParams, NoContent, PageQuery, pageOf } from '../../../contracts/common.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import { type Announcements, previewAnnouncement } from './announcements.ts'

export function announcementRoutes(api: Api, announcements: Announcements): void {
  const config = { access: 'admin' } as const
  const body = NewSiteAnnouncement

  api.get(
    '/announcements',
    {
      config: { access: 'anonymous' },
      schema: {
        summary: "List the site's announcements: pinned, then newest first",
        querystring: PageQuery,
        response: { 200: pageOf(SiteAnnouncement) },
      },
    },
    (request) => announcements.list(request.query),
  )

  api.post(
    '/admin/announcements',
    { config, schema: { summary: 'Publish an announcement', body, response: { 201: SiteAnnouncement } } },
    async (request, reply) => reply.code(201).send(await announcements.publish(requireUser(request), request.body)),
  )

  api.post(
    '/admin/announcements/preview',
    {
      config,
      schema: {
        summary: 'Render an announcement without saving it',
        body: AnnouncementText,
        response: { 200: AnnouncementPreview },
      },
    },
    (request) => previewAnnouncement(request.body.text),
  )

  api.put(
    '/admin/announcements/:id',
    {
      config,
      schema: { summary: 'Change or pin an announcement', params: IdParams, body, response: { 200: SiteAnnouncement } },
    },
    (request) => announcements.replace(requireUser(request), request.params.id, request.body),
  )

  api.delete(
    '/admin/announcements/:id',
    { config, schema: { summary: 'Delete an announcement', params: IdParams, response: { 204: NoContent } } },
    async (request, reply) => {
      await announcements.remove(requireUser(request), request.params.id)
      return reply.code(204).send(null)
    },
  )
}
