import { randomBytes } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import fastifyStatic from '@fastify/static'
import { Refusal } from '../../contracts/errors.ts'
import { packagePath } from '../package.ts'
import type { Api } from './api.ts'
import { pagePolicy } from './security-headers.ts'

const WEB_ROOT = packagePath('dist/web')
const ROBOTS = 'User-agent: *\nDisallow: /api/\nDisallow: /v1/\n'

/** For what reads the page without running it, such as a chat's preview of a link. */
function withTitle(page: string, title: string | undefined): string {
  if (title === undefined) return page
  return page.replace(/(?<=<title>)[^<]*/, () => title.replaceAll('&', '&amp;').replaceAll('<', '&lt;'))
}

/** The built pages under /app/, and the other paths that the server keeps for itself. */
export async function serveWebApp(server: Api): Promise<void> {
  const open = { config: { access: 'anonymous', quiet: true } } as const
  await server.register(fastifyStatic, { root: WEB_ROOT, serve: false, preCompressed: true })

  for (const path of ['/', '/app']) server.get(path, open, (_request, reply) => reply.redirect('/app/'))
  server.get('/robots.txt', open, async () => ROBOTS)
  server.get('/favicon.ico', open, (_request, reply) => reply.sendFile('favicon.ico', { maxAge: '1d' }))
  // Named here so that no module's pattern can claim them.
  for (const path of ['/api', '/api/*', '/v1', '/.well-known', '/.well-known/*']) {
    server.get(path, open, async () => {
      throw new Refusal('not_found')
    })
  }

  server.get<{ Params: { '*': string } }>('/app/*', open, async (request, reply) => {
    const path = request.params['*']
    // Their names hold a hash of their content.
    if (path.startsWith('assets/')) return reply.sendFile(path, { maxAge: '365d', immutable: true })
    if (/^[\w-]+\.(svg|ico|png|js|webmanifest)$/.test(path)) return reply.sendFile(path)
    const page = await readFile(join(WEB_ROOT, 'index.html'), 'utf8').catch(() => {
      throw new Refusal('unavailable', 'The pages are not built. Run: npm run build')
    })
    const nonce = randomBytes(16).toString('base64')
    return reply
      .header('content-security-policy', pagePolicy(`'nonce-${nonce}'`))
      .header('cache-control', 'no-cache')
      .type('text/html; charset=utf-8')
      .send(withTitle(page.replaceAll('__CSP_NONCE__', nonce), server.siteName?.()))
  })
}
