import { NoContent } from '../../../contracts/common.ts'
import { MediaQuery } from '../../../contracts/feed/media.ts'
import { PersonParams, Profile, ProfileChange } from '../../../contracts/feed/people.ts'
import { NewReport } from '../../../contracts/reports.ts'
import type { Api } from '../../../platform/http/api.ts'
import { optionalUser, requireUser } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { acceptImageForms, IMAGE_FORM, readImageForm } from '../media/form.ts'
import { sendImage } from '../media/routes.ts'
import { changeProfile, removeAvatar, requireAvatar, setAvatar } from './edit-profile.ts'
import { readProfile, requireActor } from './people.ts'
import { reportPerson } from './reports.ts'

export function profileRoutes(api: Api, feed: FeedContext): void {
  api.get(
    '/users/:id',
    {
      config: { access: 'public' },
      schema: { summary: 'Read a profile', params: PersonParams, response: { 200: Profile } },
    },
    (request) => readProfile(feed, optionalUser(request), request.params.id),
  )

  api.patch(
    '/users/:id/profile',
    {
      config: { access: 'user' },
      schema: {
        summary: 'Change your bio, or whether you approve followers',
        params: PersonParams,
        body: ProfileChange,
        response: { 200: Profile },
      },
    },
    async (request) =>
      changeProfile(feed, await requireActor(feed, requireUser(request), request.params.id), request.body),
  )

  api.get(
    '/users/:id/avatar',
    {
      config: { access: 'public', viewCookie: true },
      schema: { summary: "Load a person's avatar, as WebP", params: PersonParams, querystring: MediaQuery },
    },
    async (request, reply) => {
      const image = await requireAvatar(feed, optionalUser(request), request.params.id)
      return sendImage(feed, request, reply, image, request.query.size)
    },
  )

  api.register(async (scope: Api) => {
    await acceptImageForms(scope)
    scope.put(
      '/users/:id/avatar',
      {
        config: { access: 'user' },
        schema: {
          ...IMAGE_FORM,
          body: IMAGE_FORM.body.pick({ file: true }),
          summary: 'Set your avatar',
          params: PersonParams,
          response: { 200: Profile },
        },
      },
      async (request) => {
        const owner = await requireActor(feed, requireUser(request), request.params.id)
        return setAvatar(feed, owner, (await readImageForm(feed, request)).bytes)
      },
    )
  })

  api.delete(
    '/users/:id/avatar',
    {
      config: { access: 'user' },
      schema: { summary: 'Remove your avatar', params: PersonParams, response: { 204: NoContent } },
    },
    async (request, reply) => {
      await removeAvatar(feed, await requireActor(feed, requireUser(request), request.params.id))
      return reply.code(204).send(null)
    },
  )

  api.post(
    '/users/:id/reports',
    {
      config: { access: 'user' },
      schema: {
        summary: 'Report a person to the admins',
        params: PersonParams,
        body: NewReport,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      await reportPerson(feed, requireUser(request), request.ip, request.params.id, request.body)
      return reply.code(204).send(null)
    },
  )
}
