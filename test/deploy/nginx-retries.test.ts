import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { needs } from '../harness/needs.ts'
import { startDeployedNginx } from '../harness/services/deployed-nginx.ts'
import { freePort } from '../harness/services/service.ts'

const LARGE = 'x'.repeat(2_000_000)
const WRITES = [
  ['POST', 'small'],
  ['POST', undefined],
  ['PATCH', 'small'],
  ['PUT', 'x'.repeat(100_000)],
  ['DELETE', undefined],
  ['POST', LARGE],
  ['PUT', LARGE],
]

/** Stands in for a process. It notes each request in `seen`, and then dies, hangs or answers, as the path says. */
async function startProcess(seen, port = 0) {
  const server = createServer(async (request, response) => {
    const bytes = Buffer.concat(await request.toArray()).length
    const isFirst = seen.push(`${request.method} ${bytes}`) === 1
    if (isFirst && request.url.endsWith('/die')) return request.socket.destroy()
    if (isFirst && request.url.endsWith('/hang')) return
    response.writeHead(request.url.endsWith('/busy') ? 503 : 200).end(request.url)
  }).listen(port, '127.0.0.1')
  await once(server, 'listening')
  function stop() {
    server.close()
    server.closeAllConnections()
  }
  onTestFinished(stop)
  return { port: server.address().port, stop }
}

async function startProxy(ports, edit) {
  const nginx = await startDeployedNginx(ports, edit)
  onTestFinished(nginx.stop)
  return async (path, method = 'GET', body = undefined) => {
    const response = await fetch(nginx.url + path, { method, body })
    return { status: response.status, headers: response.headers, text: await response.text() }
  }
}

test('a request that found its process down reaches another, once and whole', async ({ skip }) => {
  needs(skip, 'nginx')
  const seen = []
  const ports = [await freePort(), (await startProcess(seen)).port]
  for (const [method, body] of [['GET'], ...WRITES]) {
    // A new nginx begins with the first process, and does not know that it is down.
    const send = await startProxy(ports)
    expect(await send('/api/v1/a%2Fb?c=%20', method, body)).toMatchObject({ status: 200, text: '/api/v1/a%2Fb?c=%20' })
    expect(seen.splice(0)).toEqual([`${method} ${body?.length ?? 0}`])
  }
})

test('when a process dies with a request, a read is repeated and a write never is', async ({ skip }) => {
  needs(skip, 'nginx')
  const seen = []
  const send = await startProxy([(await startProcess(seen)).port, (await startProcess(seen)).port])
  for (const [method, body] of WRITES) {
    const { status, text } = await send('/api/v1/die', method, body)
    expect([method, status, JSON.parse(text).status, seen.splice(0).length]).toEqual([method, 502, 502, 1])
  }
  for (const path of ['/die', '/api/v1/die']) {
    expect([(await send(path)).status, seen.splice(0).length]).toEqual([200, 2])
  }
  expect([(await send('/busy')).status, seen.length]).toEqual([503, 1])
})

test('a visit that a silent process holds is not repeated, since it may yet be counted', async ({ skip }) => {
  needs(skip, 'nginx')
  const seen = []
  const send = await startProxy([(await startProcess(seen)).port, (await startProcess(seen)).port], (files) => {
    files['proxy.conf'] = files['proxy.conf'].replace('proxy_read_timeout 10s', 'proxy_read_timeout 300ms')
  })
  expect((await send('/hang')).status).toBe(502)
  await expect.poll(() => seen).toEqual(['GET 0'])
})

test('with every process down the answer is 503, and the first one back serves at once', async ({ skip }) => {
  needs(skip, 'nginx')
  const ports = [await freePort(), await freePort()]
  const send = await startProxy(ports)
  for (const [method, body] of [['GET'], ['POST', 'small'], ['DELETE']]) {
    const { status, headers, text } = await send('/api/v1/any', method, body)
    expect([status, headers.get('retry-after'), JSON.parse(text).code]).toEqual([503, '5', 'unavailable'])
  }
  await startProcess([], ports[1])
  for (const method of ['GET', 'PUT', 'POST']) expect((await send('/api/v1/any', method)).status).toBe(200)
})
