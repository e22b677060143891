import { Readable } from 'node:stream'
import { z } from 'zod'
import { LinkParams } from '../../../contracts/links/links.ts'
import { QrQuery } from '../../../contracts/links/qr.ts'
import type { Api } from '../../../platform/http/api.ts'
import { sendUserFile } from '../../../platform/http/send-file.ts'
import type { LinksContext } from '../context.ts'
import { shortUrl } from '../domains/names.ts'
import { addressOf, callerOf, requireLink } from '../manage/access.ts'
import { isShare } from '../manage/row.ts'
import type { Part } from '../part.ts'
import { findLink } from '../store.ts'
import { drawQr } from './draw.ts'

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]']
const MAX_HOST_CHARACTERS = 253

const IMAGE = {
  description: 'The QR code',
  content: { 'image/svg+xml': { schema: z.unknown() }, 'image/png': { schema: z.unknown() } },
}

/** A server without a public URL calls itself localhost, which no phone can reach. The caller's name for it may do. */
function reachableUrl(publicUrl: string, callersOrigin: string): string {
  const used = LOOPBACK.includes(new URL(publicUrl).hostname) ? URL.parse(callersOrigin) : null
  return used && used.hostname.length <= MAX_HOST_CHARACTERS ? used.origin : publicUrl
}

function qrRoute(api: Api, links: LinksContext): void {
  api.get(
    '/links/:short_key/qr',
    {
      config: { access: 'user', viewCookie: true },
      schema: { summary: "Draw a link's QR code", params: LinkParams, querystring: QrQuery, response: { 200: IMAGE } },
    },
    async (request, reply) => {
      const { user, origin } = callerOf(request)
      const address = await addressOf(links, request)
      const found = await findLink(links.db.primary, address)
      const row = found && isShare(found) ? found : await requireLink(links, user, address)
      const image = await drawQr(shortUrl(row, reachableUrl(links.publicUrl(), origin)), request.query)
      return sendUserFile(reply, `${row.short_key}.${request.query.format}`, Readable.from(image))
    },
  )
}

export function mountQr(links: LinksContext): Part {
  return { routes: (api) => qrRoute(api, links) }
}
