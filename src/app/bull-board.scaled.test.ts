import { appRoutes } from '@bull-board/api/dist/routes.js'
import { expect, onTestFinished } from 'vitest'
import { addFlakyJob, enqueue } from '../../test/harness/jobs-admin.ts'
import { startTestServer, test } from '../../test/harness/server.ts'
import { startRedis } from '../../test/harness/services/redis.ts'

const BOARD = '/admin/bull-board'

/** A browser that has logged in, and sends only its cookies. */
async function browserOf(server, { username, password }) {
  const login = await server.guest.post('/auth/login', { username, password }, { 'x-tokiba-browser': '1' })
  const cookies = login.headers.getSetCookie().map((line) => line.split(';')[0])
  return server.as({ cookie: cookies.join('; ') })
}

/** Every route that bull-board has, aimed at one failed job. */
async function routesFor(server, admin) {
  await enqueue(server, addFlakyJob(server, 'test.flaky', 'judge').job)
  const failed = async () =>
    (await admin.get(`${BOARD}/api/queues?activeQueue=judge&status=failed`)).body.queues.find(
      ({ name }) => name === 'judge',
    )
  await expect.poll(async () => (await failed()).jobs).toHaveLength(1)
  const values = { queueName: 'judge', jobId: (await failed()).jobs[0].id, queueStatus: 'failed', schedulerId: 'x' }
  const routes = appRoutes.api.map(({ method, route }) => ({
    method: method.toUpperCase(),
    path: BOARD + route.replace(/:(\w+)/g, (_, name) => values[name]),
  }))
  return { routes, failed }
}

test('its pages, assets and data open for an admin, and for nobody else', async ({ server }) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann', 'admin')]
  const [admin, user] = [await browserOf(server, ann), await browserOf(server, await server.signUp('ben'))]
  expect((await root.get('/admin/jobs')).body.board_path).toBe(`/api/v1${BOARD}/`)
  const page = await admin.get(`${BOARD}/`)
  expect(page.body).not.toMatch(/https?:/)
  expect(page.headers.get('content-security-policy')).not.toContain('unsafe')
  const assets = page.body.match(/static\/[^"]+/g)
  expect(assets.length).toBeGreaterThan(2)

  const paths = ['', 'queue/judge', 'api/queues', 'api/job-schedulers', ...assets].map((path) => `${BOARD}/${path}`)
  const ask = (client) => Promise.all(paths.map((path) => client.get(path)))
  const statuses = async (client) => [...new Set((await ask(client)).map(({ status }) => status))]
  expect([await statuses(server.guest), await statuses(user), await statuses(admin)]).toEqual([[401], [403], [200]])
  for (const { headers } of await ask(admin)) expect(headers.get('cache-control')).toMatch(/no-store|private/)
  await root.patch(`/admin/users/${ann.id}`, { role: 'user' })
  expect(await statuses(admin)).toEqual([403])

  expect((await root.get(`${BOARD}/api/queues?activeQueue=%25`)).status).toBe(400)
  expect(Object.keys((await root.get('/openapi.json')).body.paths).join()).not.toContain('bull-board')
})

test('every route of it that could change something is absent', async ({ server }) => {
  const admin = await server.signUp('root', 'admin')
  const { routes, failed } = await routesFor(server, admin)
  const before = await failed()
  const writes = routes.filter(({ method }) => method !== 'GET')
  expect(writes.length).toBeGreaterThan(10)
  for (const { method, path } of writes) expect((await admin.request(method, path, {})).status, path).toBe(404)
  expect(await failed()).toEqual(before)
})

test("no answer tells Redis's address or password, even while Redis is away", async () => {
  const redis = await startRedis()
  onTestFinished(redis.stop)
  const server = await startTestServer({ TOKIBA_REDIS_URL: redis.url })
  const admin = await server.signUp('root', 'admin')
  const { routes } = await routesFor(server, admin)
  const paths = [`${BOARD}/`, ...routes.filter(({ method }) => method === 'GET').map(({ path }) => path)]
  const { hostname, port, password } = new URL(redis.url)
  const secrets = new RegExp(`${hostname}|\\b${port}\\b|${password}`)
  for (const path of paths) {
    const { status, body } = await admin.get(path)
    expect([200, 404], path).toContain(status)
    expect(JSON.stringify(body), path).not.toMatch(secrets)
  }

  await redis.stop()
  const { status, body } = await admin.get(`${BOARD}/api/queues`)
  expect(status).toBe(503)
  expect(JSON.stringify(body)).not.toMatch(secrets)
  expect((await admin.get('/admin/jobs/dead')).body.items).toHaveLength(1)
})
