import type { FastifyReply, FastifyRequest } from 'fastify'
import { IdParams } from '../../../contracts/common.ts'
import { type ImageSize, Media, MediaChange, MediaQuery } from '../../../contracts/feed/media.ts'
import type { Api } from '../../../platform/http/api.ts'
import { sendUserFile } from '../../../platform/http/send-file.ts'
import { optionalUser, requireUser } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { toMedia } from './attachments.ts'
import { acceptImageForms, IMAGE_FORM, readImageForm } from './form.ts'
import { openImage, storeImage } from './images.ts'
import { changeAlt, requireVisibleImage } from './post-images.ts'
import type { ImageRow } from './tables.ts'

/** After the check of who may see it. A browser asks again each time, and is spared only the bytes. */
export async function sendImage(
  feed: FeedContext,
  request: FastifyRequest,
  reply: FastifyReply,
  row: ImageRow,
  size: ImageSize,
): Promise<FastifyReply> {
  const etag = `"${row.id}-${size}"`
  if (request.headers['if-none-match']?.includes(etag)) {
    return reply.code(304).headers({ etag, 'cache-control': 'private, no-cache' }).send()
  }
  const content = await openImage(feed, row, size)
  return sendUserFile(reply.header('etag', etag), `${row.id}.webp`, content)
}

export function mediaRoutes(api: Api, feed: FeedContext): void {
  api.register(async (scope: Api) => {
    await acceptImageForms(scope)
    scope.post(
      '/media',
      {
        config: { access: 'user' },
        schema: { ...IMAGE_FORM, summary: 'Upload an image, to put in a post within a day', response: { 201: Media } },
      },
      async (request, reply) => {
        const owner = requireUser(request)
        const { bytes, alt } = await readImageForm(feed, request)
        return reply.code(201).send(toMedia(owner.id, await storeImage(feed, owner, bytes, 'post', alt)))
      },
    )
  })

  api.get(
    '/media/:id',
    {
      config: { access: 'public', viewCookie: true },
      schema: { summary: 'Load an image of a post, as WebP', params: IdParams, querystring: MediaQuery },
    },
    async (request, reply) => {
      const row = await requireVisibleImage(feed, optionalUser(request), request.params.id, request.query.reveal)
      return sendImage(feed, request, reply, row, request.query.size)
    },
  )

  api.patch(
    '/media/:id',
    {
      config: { access: 'user' },
      schema: { summary: "Change an image's alt text", params: IdParams, body: MediaChange, response: { 200: Media } },
    },
    (request) => changeAlt(feed, requireUser(request), request.params.id, request.body.alt),
  )
}
