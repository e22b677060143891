import type { Readable } from 'node:stream'
import type { FastifyReply } from 'fastify'

const SHOWN_TYPES: Record<string, string> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
  svg: 'image/svg+xml',
  pdf: 'application/pdf',
}

/**
 * Sends a user's file, after the route has checked who may see it. It shares the login's origin, so the server chooses
 * its type: images and PDFs are shown, an SVG cannot run anything, and all else is a download.
 */
export function sendUserFile(
  reply: FastifyReply,
  name: string,
  content: Readable,
  downloadType = 'application/octet-stream',
): FastifyReply {
  const extension = name.slice(name.lastIndexOf('.') + 1).toLowerCase()
  const type = Object.hasOwn(SHOWN_TYPES, extension) ? SHOWN_TYPES[extension] : undefined
  const encodedName = Buffer.from(name.slice(name.lastIndexOf('/') + 1))
    .toString('latin1')
    .replace(/[^\w.-]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, '0')}`)
  // Browsers do not open their PDF viewer in a sandbox.
  if (extension !== 'pdf')
    reply.header('content-security-policy', "sandbox; default-src 'none'; style-src 'unsafe-inline'")
  return reply
    .header('cache-control', 'private, no-cache')
    .header('content-disposition', `${type ? 'inline' : 'attachment'}; filename*=UTF-8''${encodedName}`)
    .type(type ?? downloadType)
    .send(content)
}
