import { once } from 'node:events'
import { get, request } from 'node:http'
import { Readable } from 'node:stream'
import { describe, expect } from 'vitest'
import { PASSWORD } from '../../../test/harness/client.ts'
import { openTestPlatform } from '../../../test/harness/platform.ts'
import { startTestServer, test } from '../../../test/harness/server.ts'
import { createLogger } from '../telemetry/logger.ts'
import { sendUserFile } from './send-file.ts'
import { createHttpServer } from './server.ts'

const bareServer = async (env) => createHttpServer(await openTestPlatform({ env }), async () => {})
const open = { config: { access: 'anonymous' } }

test('a route that does not declare its access stops the server from starting', async () => {
  const http = await bareServer()
  http.post('/forgotten', async () => 'open')
  await expect(http.ready()).rejects.toThrow('do not declare their access: POST /forgotten')
})

describe('errors are problem details', () => {
  const json = 'application/json'
  test.for([
    ['broken JSON', json, '{"username":', 400, 'bad_request'],
    ['bytes that are not UTF-8', json, Buffer.from('{"username":"\x82\xa0"}', 'latin1'), 400, 'bad_request'],
    ['a poisoned prototype', json, '{"__proto__":{"a":1}}', 400, 'bad_request'],
    ['a form', 'application/x-www-form-urlencoded', 'username=a', 415, 'unsupported_media_type'],
    ['plain text', 'text/plain', '{}', 415, 'unsupported_media_type'],
    ['no body', json, '', 422, 'invalid_input'],
    ['too many values', json, '['.repeat(5001), 413, 'too_large'],
    ['commas in a text', json, JSON.stringify({ username: '\\",'.repeat(6000) }), 422, 'invalid_input'],
    ['no body, with the type of a form', 'application/x-www-form-urlencoded', '', 422, 'invalid_input'],
    ['a list', json, '[]', 422, 'invalid_input'],
    ['a huge body', json, `"${'x'.repeat(1024 * 1024)}"`, 413, 'too_large'],
  ])('%s', async ([, type, body, status, code], { server }) => {
    const reply = await fetch(`${server.url}/api/v1/auth/login`, {
      method: 'POST',
      headers: { 'content-type': type },
      body,
    })
    expect(reply.headers.get('content-type')).toMatch(/^application\/problem\+json/)
    expect(await reply.json()).toMatchObject({ status, code, request_id: reply.headers.get('x-request-id') })
    expect(reply.status).toBe(status)
  })

  test('a client that sends all of a huge body before it reads still gets its answer', async ({ server }) => {
    const headers = { 'content-type': json }
    const sending = request(`${server.url}/api/v1/auth/login`, { method: 'POST', headers })
    const [[reply]] = await Promise.all([once(sending, 'response'), once(sending.end(Buffer.alloc(2 ** 25)), 'finish')])
    expect(reply.resume().statusCode).toBe(413)
  })

  test('422 names each field, and text that a database would change is refused', async ({ server }) => {
    const errorsOf = async (body) => (await server.guest.post('/auth/register', body)).body.errors
    expect(await errorsOf({ username: 'x'.repeat(33) })).toMatchObject([
      { field: 'username', code: 'too_long', limit: 32 },
      { field: 'password', code: 'required' },
    ])
    for (const display_name of ['a\0b', 'half \ud83d']) {
      const errors = await errorsOf({ username: 'ann', password: PASSWORD, display_name })
      expect(errors).toMatchObject([{ field: 'display_name', code: 'invalid_character' }])
    }
  })

  test('an unexpected error keeps its message out of the answer', async () => {
    const http = await bareServer()
    http.get('/broken', open, async () => JSON.parse('private detail'))
    const reply = await http.inject('/broken')
    expect(reply.json()).toMatchObject({ status: 500, code: 'internal_error' })
    expect(reply.body).not.toContain('private')
  })

  test('reserved paths that hold nothing are 404, and a broken path is 400', async ({ server }) => {
    for (const path of ['/nothing', '//api', '//v1/nothing', '//.well-known/x', '//app/assets/gone.js']) {
      expect((await server.guest.get(path)).body, path).toMatchObject({ status: 404, code: 'not_found' })
    }
    expect((await server.guest.get('/%zz')).body.code).toBe('bad_request')
  })
})

describe('pages', () => {
  test('each gets a strict policy with a fresh nonce', async ({ server }) => {
    expect((await server.guest.get('//')).headers.get('location')).toBe('/app/')
    const pages = [await server.guest.get('//app/'), await server.guest.get('//app/people/ann.js')]
    const policies = pages.map((page) => page.headers.get('content-security-policy'))
    expect(policies[0]).not.toBe(policies[1])
    for (const [n, policy] of policies.entries()) {
      expect(policy).toMatch(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/)
      expect(policy).not.toMatch(/unsafe|http|\*/)
      expect(pages[n].body).toContain(/'nonce-([^']+)'/.exec(policy)[1])
      expect(pages[n].headers.get('x-content-type-options')).toBe('nosniff')
    }
  })

  test('scripts are compressed and cached for good, and no path leaves their folder', async ({ server }) => {
    const [script] = /\/app\/assets\/[^"]+\.js/.exec((await server.guest.get('//app/')).body)
    const { headers } = await server.guest.get(`/${script}`, { 'accept-encoding': 'gzip' })
    expect([headers.get('content-encoding'), headers.get('cache-control')]).toEqual([
      'gzip',
      expect.stringContaining('immutable'),
    ])
    for (const path of ['/app/assets/../../../package.json', '/app/assets/..%2f..%2f..%2fpackage.json']) {
      const [reply] = await once(get(server.url, { path }), 'response')
      expect([400, 404], path).toContain(reply.resume().statusCode)
    }
  })

  test('HSTS is sent only when the public URL is https', async ({ server }) => {
    const hsts = async () => (await server.guest.get('//healthz')).headers.has('strict-transport-security')
    expect(await hsts()).toBe(false)
    await server.restart({ TOKIBA_PUBLIC_URL: 'https://club.example' })
    expect(await hsts()).toBe(true)
  })

  test.for([
    ['a.PNG', 'image/png', "inline; filename*=UTF-8''a.PNG"],
    ['a.svg', 'image/svg+xml', "inline; filename*=UTF-8''a.svg"],
    ['図\r\n".html', 'application/octet-stream', "attachment; filename*=UTF-8''%e5%9b%b3%0d%0a%22.html"],
  ])("a user's file %j cannot run on our origin", async ([name, type, disposition]) => {
    const http = await bareServer()
    http.get('/file', open, (_, reply) => sendUserFile(reply, name, Readable.from(['<script>'])))
    expect((await http.inject('/file')).headers).toMatchObject({
      'content-type': type,
      'content-disposition': disposition,
      'content-security-policy': expect.stringMatching(/^sandbox;/),
      'cache-control': 'private, no-cache',
      'x-content-type-options': 'nosniff',
    })
  })
})

describe('operations', () => {
  test('the probes answer, and /v1 is /api/v1', async ({ server }) => {
    expect((await server.guest.get('//healthz')).body).toEqual({ status: 'ok' })
    expect((await server.guest.get('//readyz?strict')).body).toEqual({ status: 'ready' })
    expect((await server.guest.get('//v1/site')).body).toEqual((await server.guest.get('/site')).body)
    await server.app.platform.db.transaction((tx) => tx.schema.dropTable('schedules').execute())
    expect(await server.guest.get('//readyz')).toMatchObject({
      status: 200,
      body: { status: 'degraded', faults: ['database'] },
    })
    expect((await server.guest.get('//readyz?strict')).status).toBe(503)
  })

  test('metrics open to an admin or the metrics token, which opens nothing else', async () => {
    const token = 'a-token-for-prometheus'
    const server = await startTestServer({ TOKIBA_METRICS_TOKEN: token })
    const monitor = server.as({ authorization: `Bearer ${token}` })
    const callers = [server.guest, server.as({ authorization: 'Bearer wrong' }), await server.signUp('ben', 'setter')]
    const replies = await Promise.all(
      [...callers, await server.signUp('ann', 'admin'), monitor].map((c) => c.get('//metrics')),
    )
    expect(replies.map((reply) => reply.status)).toEqual([401, 401, 403, 200, 200])
    const logins = 'tokiba_http_request_duration_seconds_count{method="POST",route="/api/v1/auth/login",status="200"}'
    expect((await server.metrics(monitor))[logins]).toBe(2)
    expect(replies[4].body).toContain('process_resident_memory_bytes')
    expect((await monitor.get('/admin/users')).status).toBe(401)
  })

  test('a forwarded address counts only from a trusted proxy', async () => {
    const addresses = []
    for (const TOKIBA_TRUST_PROXY of ['', '192.0.2.0/24', '127.0.0.1']) {
      const http = await bareServer({ TOKIBA_TRUST_PROXY })
      http.get('/ip', open, async (request) => request.ip)
      addresses.push(
        (await http.inject({ url: '/ip', headers: { 'x-forwarded-for': '198.51.100.1, 203.0.113.9' } })).body,
      )
    }
    expect(addresses).toEqual(['127.0.0.1', '127.0.0.1', '203.0.113.9'])
  })

  test('closing lets a request under way finish', async () => {
    const http = await bareServer()
    let closed
    http.get('/slow', open, async () => {
      closed = http.close()
      await expect.poll(() => http.server.listening).toBe(false)
      return 'finished'
    })
    const url = await http.listen({ host: '127.0.0.1', port: 0 })
    expect(await (await fetch(`${url}/slow`)).text()).toBe('finished')
    await closed
  })

  test('the OpenAPI document describes every route and its errors', async ({ server }) => {
    const { openapi, paths } = (await server.guest.get('/openapi.json')).body
    expect(openapi).toBe('3.1.0')
    expect(paths['/auth/login'].post.requestBody.content['application/json'].schema.required).toEqual([
      'username',
      'password',
    ])
    for (const operation of Object.values(paths).flatMap(Object.values)) {
      expect(operation).toMatchObject({ summary: expect.any(String), responses: { default: expect.any(Object) } })
    }
  })
})

describe('logs', () => {
  test("a request's line has its id, and no line has a secret", async ({ server }) => {
    const ann = await server.signUp('ann')
    const { body, headers } = await ann.post('/me/api-keys?token=in-the-query', { name: 'script' })
    await server.as({ 'x-api-key': body.api_key }).get('/me')
    await server.guest.post('/auth/login', { username: ann.password, password: ann.password })
    await server.guest.post('/auth/refresh', { refresh_token: ann.session.refresh_token })
    await server.stop()
    const line = { request_id: headers.get('x-request-id'), method: 'POST', path: '/api/v1/me/api-keys', status: 201 }
    expect(server.logs).toContainEqual(expect.objectContaining(line))
    for (const secret of [
      ann.password,
      ann.session.access_token,
      ann.session.refresh_token,
      body.api_key,
      'in-the-query',
    ]) {
      expect(JSON.stringify(server.logs)).not.toContain(secret)
    }
  })

  test('a terminal gets plain lines, with secret fields masked', async () => {
    let written = ''
    const log = await createLogger(
      { logLevel: 'info', logFormat: 'auto' },
      { isTTY: true, write: (text) => (written += text) },
    )
    log.info({ body: { password: 'hunter2' } }, 'hello')
    expect(written).toMatch(/^\[\d\d:\d\d:\d\d\] .*INFO.*hello.*Redacted/)
  })
})
