import { once } from 'node:events'
import { Agent, request } from 'node:http'
import { connect } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { startServeProcess } from '../harness/cli.ts'
import { createClient, expectStatus, PASSWORD } from '../harness/client.ts'
import { newInstallation } from '../harness/installation.ts'
import { needs } from '../harness/needs.ts'
import { startDeployedNginx } from '../harness/services/deployed-nginx.ts'

const SETTINGS = { TOKIBA_TRUST_PROXY: '127.0.0.1', TOKIBA_RATE_LIMITS: 'off', TOKIBA_MODULES: 'links' }
const ANN = { username: 'ann', password: PASSWORD }

async function send(url, agent = false) {
  const sending = request(url, { agent }).end()
  const [response] = await once(sending, 'response')
  await once(response.resume(), 'end')
  return { status: response.statusCode, connection: response.headers.connection, isKept: sending.reusedSocket }
}

async function isRefused(port) {
  const socket = connect(port, '127.0.0.1')
  const error = await once(socket, 'connect').catch((error) => error)
  socket.destroy()
  return error.code === 'ECONNREFUSED'
}

test('while it drains, a server fails /readyz and serves on', async () => {
  const env = { ...(await newInstallation()), ...SETTINGS, TOKIBA_DRAIN_SECONDS: '600' }
  const server = await startServeProcess({ env })
  void server.stop()
  await expect.poll(async () => (await send(`${server.url}/readyz`)).status).toBe(503)
  expect((await send(`${server.url}/api/v1/site`)).status).toBe(200)
})

test('behind a proxy, a stopping server refuses new connections and still answers on idle ones', async () => {
  const server = await startServeProcess({ env: { ...(await newInstallation()), ...SETTINGS } })
  const url = `${server.url}/api/v1/site`
  const [busy, idle] = [new Agent({ keepAlive: true }), new Agent({ keepAlive: true })]
  await Promise.all([send(url, busy), send(url, idle)])

  const stopping = server.stop()
  const last = { status: 200, connection: 'close', isKept: true }
  await expect.poll(() => send(url, busy)).toEqual(last)
  await expect(send(url)).rejects.toMatchObject({ code: 'ECONNREFUSED' })
  expect(await send(url, idle)).toEqual(last)
  expect((await stopping).status).toBe(0)
})

test('a rolling restart behind nginx fails no read, nor a write once the listener has closed, and repeats none', {
  timeout: 300_000,
}, async ({ skip }) => {
  needs(skip, 'nginx')
  const env = { ...(await newInstallation()), ...SETTINGS }
  const servers = await Promise.all([startServeProcess({ env }), startServeProcess({ env })])
  const ports = servers.map(({ url }) => new URL(url).port)
  const nginx = await startDeployedNginx(ports)
  onTestFinished(() => nginx.stop())
  const session = expectStatus(await servers[0].guest.post('/auth/register', ANN), 201)
  const ann = createClient(() => nginx.url, { authorization: `Bearer ${session.access_token}` })
  const stream = await ann.live('a:1')

  const answers = {}
  let written = 0
  let visited = 0
  let writing = 0
  let mayWrite = true
  let isOver = false
  onTestFinished(() => {
    isOver = true
  })
  async function load() {
    const note = ({ status }) => (answers[status] = (answers[status] ?? 0) + 1)
    let alias
    while (!isOver && written < 100_000) {
      if (mayWrite) {
        // A write that was sent twice would find its alias taken.
        alias = `link-${written++}`
        writing++
        note(await ann.post('/shorten', { url: 'https://example.org/', custom_alias: alias }))
        writing--
      }
      visited++
      note(await ann.get(`//${alias}`))
    }
  }
  const loads = Promise.all(Array.from({ length: 6 }, load))

  for (const [index, server] of servers.entries()) {
    const goal = written + 100
    await expect.poll(() => written).toBeGreaterThan(goal)
    // The system resets a connection that comes in the instant that the listener closes, and nginx repeats only reads.
    mayWrite = false
    await expect.poll(() => writing).toBe(0)
    const stopping = server.stop()
    await expect.poll(() => isRefused(ports[index])).toBe(true)
    mayWrite = true
    expect((await stopping).status).toBe(0)
    const again = await startServeProcess({ env: { ...env, TOKIBA_PORT: ports[index] } })
    await expect.poll(() => again.output.stdout).toContain('/api/v1/shorten')
  }
  isOver = true
  await Promise.all([loads, stream.ended])
  expect(answers).toEqual({ 200: written, 302: visited })
})
