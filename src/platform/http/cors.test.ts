import { expect } from 'vitest'
import { startTestServer, test } from '../../../test/harness/server.ts'

const APP = 'https://app.example'
const corsHeaders = ({ headers }) =>
  Object.fromEntries([...headers].filter(([name]) => name.startsWith('access-control-')))
const preflight = (server, path, origin) =>
  server.guest.request('OPTIONS', path, undefined, { origin, 'access-control-request-method': 'POST' })

test('without the setting, no origin is let in', async ({ server }) => {
  expect(corsHeaders(await preflight(server, '/posts', APP))).toEqual({})
  expect(corsHeaders(await server.guest.get('/site', { origin: APP }))).toEqual({})
})

test('a listed origin may call the API with a token, and never with cookies or a key', async () => {
  const server = await startTestServer({ TOKIBA_CORS_ORIGINS: `${APP}/, https://second.example` })
  for (const path of ['/posts', '//v1/posts']) {
    expect(corsHeaders(await preflight(server, path, APP))).toEqual({
      'access-control-allow-origin': APP,
      'access-control-allow-methods': 'GET, HEAD, POST, PUT, PATCH, DELETE',
      'access-control-allow-headers': 'Authorization, Content-Type, Idempotency-Key',
      'access-control-expose-headers': 'Retry-After, X-Request-Id',
      'access-control-max-age': '7200',
    })
  }
  const allowedOrigin = async (reply) => (await reply).headers.get('access-control-allow-origin')
  for (const path of ['/site', '/feed', '/no-such-route']) {
    const reply = await server.guest.get(path, { origin: APP })
    expect([await allowedOrigin(reply), reply.headers.get('vary')]).toEqual([APP, 'Origin'])
  }
  for (const origin of ['http://app.example', `${APP}.other.example`, 'null']) {
    expect(await allowedOrigin(preflight(server, '/posts', origin))).toBeNull()
  }
  for (const path of ['//metrics', '//app/'])
    expect(await allowedOrigin(server.guest.get(path, { origin: APP }))).toBeNull()
  const byCookie = await server.guest.post('/auth/refresh', {}, { origin: APP, 'x-tokiba-browser': '1' })
  expect(byCookie.body.code).toBe('cross_site_request')
})
