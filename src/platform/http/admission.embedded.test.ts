import { once } from 'node:events'
import { request } from 'node:http'
import { connect } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { createClient } from '../../../test/harness/client.ts'
import { openTestPlatform } from '../../../test/harness/platform.ts'
import { Refusal } from '../../contracts/errors.ts'
import { acceptForms } from './forms.ts'
import { createHttpServer } from './server.ts'

const PLACES = 8
const many = (count, make) => Array.from({ length: count }, make)

/** A server whose `/held…` routes work until they are let go. */
async function startHolding(places = PLACES) {
  const platform = await openTestPlatform({ env: { TOKIBA_MAX_REQUESTS: String(places) } })
  let guarded = 0
  const http = await createHttpServer(platform, async ({ url, raw }) => {
    guarded++
    if (url.endsWith('?outlast')) await new Promise((resolve) => raw.once('close', resolve))
    if (url === '/refused') throw new Refusal('forbidden')
  })
  const held = []
  const hold = () => new Promise((resolve) => held.push(resolve))
  const letGo = () => held.splice(0).map((resolve) => resolve())
  const config = { access: 'public' }
  http.get('/held', { config }, hold)
  http.post('/held-vital', { config: { ...config, vital: true } }, hold)
  http.post('/vital', { config: { ...config, vital: true } }, async () => 'done')
  http.get('/quiet', { config: { ...config, quiet: true } }, async () => 'done')
  for (const url of ['/quick', '/refused']) http.post(url, { config }, async () => 'done')
  const never = new Int32Array(new SharedArrayBuffer(4))
  http.get('/blocking', { config }, () => Atomics.wait(never, 0, 0, 300))
  http.get('/stream', { config }, (_request, reply) => void reply.hijack().raw.writeHead(200).write('open'))
  await http.register(async (forms) => {
    await acceptForms(forms)
    forms.post('/held-form', { config }, hold)
    forms.post('/form', { config }, (request) => request.parts().next())
  })
  const url = await http.listen({ host: '127.0.0.1', port: 0 })
  onTestFinished(async () => {
    letGo()
    http.server.closeAllConnections()
    await http.close()
  })
  const gauge = async (name) => (await platform.metrics.getSingleMetric(name).get()).values
  return {
    ...{ url, http, held, letGo, client: createClient(() => url) },
    guarded: () => guarded,
    limit: async () => (await gauge('tokiba_http_request_limit'))[0].value,
    taken: async () => (await gauge('tokiba_http_requests_in_flight')).reduce((sum, { value }) => sum + value, 0),
  }
}

test('a full lane refuses before any work and spares the others, a standing crowd shrinks it, and it recovers', async () => {
  const { client, held, letGo, guarded, limit, taken } = await startHolding()
  const crowd = many(PLACES, () => client.get('//held'))
  await expect.poll(() => held.length).toBe(PLACES)

  const refused = await client.post('//quick', {})
  expect(refused).toMatchObject({ status: 503, body: { code: 'unavailable' } })
  expect(refused.headers.get('retry-after')).toMatch(/^[1-5]$/)
  expect(guarded()).toBe(PLACES)
  await expect.poll(limit).toBe(1)

  crowd.push(...many(PLACES, () => client.post('//held-vital')), client.post('//held-form', new FormData()))
  await expect.poll(() => held.length).toBe(2 * PLACES + 1)
  expect((await client.post('//held-vital')).status).toBe(503)
  expect((await client.post('//held-form', new FormData())).status).toBe(503)
  expect((await client.post('//vital', {})).status).toBe(200)
  expect((await client.get('//quiet')).status).toBe(200)

  letGo()
  expect(new Set((await Promise.all(crowd)).map(({ status }) => status))).toEqual(new Set([200]))
  await expect.poll(taken).toBe(0)
  await expect.poll(limit).toBe(PLACES)
  expect((await client.post('//quick', {})).status).toBe(200)
})

test('a place is held for as long as there is work: not by a slow sender or a stream, but for one who hung up', async () => {
  const { url, http, client, held, letGo, guarded, taken } = await startHolding()
  const headers = { 'content-type': 'application/json', 'content-length': 2 }
  const senders = []
  for (let count = 1; count <= 2 * PLACES; count++) {
    senders.push(request(`${url}/quick`, { method: 'POST', headers }))
    senders.at(-1).write('{')
    await expect.poll(guarded).toBe(count)
  }
  for (const sender of senders) {
    await expect.poll(taken).toBe(0)
    expect((await once(sender.end('}'), 'response'))[0].resume().statusCode).toBe(200)
  }

  const stream = await fetch(`${url}/stream`)
  await expect.poll(taken).toBe(0)
  expect((await client.post('//refused', {})).status).toBe(403)
  await expect.poll(taken).toBe(0)
  await stream.body.cancel()

  const arriving = once(http.server, 'request')
  const impatient = request(`${url}/held`).on('error', () => {})
  impatient.end()
  const [, response] = await arriving
  await expect.poll(() => held.length).toBe(1)
  impatient.destroy()
  await once(response, 'close')
  expect(await taken()).toBe(1)
  letGo()
  await expect.poll(taken).toBe(0)
})

test('one who hangs up before the body is read gives the place back, though no answer is ever sent', async () => {
  const { url, guarded, taken } = await startHolding()
  const types = { quick: 'application/json', vital: 'application/json', form: 'multipart/form-data; boundary=b' }
  const senders = Object.entries(types).map(([path, type]) =>
    request(`${url}/${path}?outlast`, { method: 'POST', headers: { 'content-type': type } })
      .on('error', () => {})
      .end('{}'),
  )
  await expect.poll(guarded).toBe(3)
  expect(await taken()).toBe(3)
  for (const sender of senders) sender.destroy()
  await expect.poll(taken).toBe(0)
})

test('requests that each end at once, but together keep the event loop late, shrink the lane too', async () => {
  const { http } = await startHolding()
  const sockets = many(4, () => connect(http.server.address().port, '127.0.0.1'))
  async function ask(socket, path) {
    socket.write(`GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`)
    return Number(String(await once(socket, 'data')).split(' ')[1])
  }
  const askTogether = (path) => Promise.all(sockets.map((socket) => ask(socket, path)))
  await askTogether('/quiet')
  expect(await askTogether('/blocking')).toEqual([200, 200, 200, 200])
  let statuses = []
  for (let round = 0; round < 20 && !statuses.includes(503); round++) statuses = await askTogether('/blocking')
  expect(new Set(statuses)).toEqual(new Set([200, 503]))
})

test('one address gets half of the places for uploads', async () => {
  const { http, held } = await startHolding(40)
  const headers = { 'content-type': 'multipart/form-data; boundary=b' }
  const upload = async (remoteAddress) => http.inject({ method: 'POST', url: '/held-form', headers, remoteAddress })
  for (const address of ['192.0.2.1', '192.0.2.1']) void upload(address)
  await expect.poll(() => held.length).toBe(2)
  expect((await upload('192.0.2.1')).statusCode).toBe(503)
  void upload('192.0.2.2')
  await expect.poll(() => held.length).toBe(3)
})
