import { expect } from 'vitest'
import { expectStatus, PASSWORD } from '../../test/harness/client.ts'
import { blockWrites } from '../../test/harness/installation.ts'
import { importProblem, RIGHT } from '../../test/harness/judge.ts'
import { startTestServer, test } from '../../test/harness/server.ts'
import { BACKLOG_LOOK_MS } from '../platform/http/backlogs.ts'

const TOKEN = 'a-token-for-prometheus'

test('while stuck writes fill a server, redirects, probes, logins and submissions are still let in', {
  timeout: 300_000,
}, async () => {
  const settings = { TOKIBA_MAX_REQUESTS: '8', TOKIBA_METRICS_TOKEN: TOKEN, TOKIBA_DATABASE_CONNECTIONS: '40' }
  const server = await startTestServer({ ...settings, TOKIBA_SANDBOX: 'portable' })
  const monitor = server.as({ authorization: `Bearer ${TOKEN}` })
  const ann = await server.signUp('ann')
  const problem = await importProblem(server)
  const link = expectStatus(await ann.post('/shorten', { url: 'https://example.org/' }), 200)
  await expect.poll(async () => (await ann.get('/languages')).body.items.length).toBeGreaterThan(0)

  const unblock = await blockWrites(server.app.platform.db.location, 'posts')
  const answered = []
  const posts = Array.from({ length: 40 }, (_, n) =>
    ann.post('/posts', { text: `Post ${n}` }).then((reply) => answered.push(reply)),
  )
  let vital
  try {
    await expect.poll(() => answered.length).toBeGreaterThanOrEqual(40 - 8 * server.apps.length)
    expect(answered.every(({ status, headers }) => status === 503 && headers.has('retry-after'))).toBe(true)
    expect((await ann.get('/me')).status).toBe(503)
    expect((await server.guest.get(`//${link.short_key}`)).status).toBe(302)
    expect((await server.guest.get('//readyz')).status).toBe(200)
    expect((await server.metrics(monitor))['tokiba_shed_total{queue="requests"}']).toBeGreaterThan(0)
    const ended = []
    vital = [
      ann.post('/submissions', { problem_id: problem.id, language: 'javascript', source: RIGHT }),
      server.guest.post('/auth/login', { username: 'ann', password: PASSWORD }),
    ].map((sending) => sending.finally(() => ended.push(sending)))
    const underWay = async () => (await server.metrics(monitor))['tokiba_http_requests_in_flight{lane="vital"}']
    await expect.poll(async () => (await underWay()) + ended.length).toBeGreaterThanOrEqual(2)
  } finally {
    await unblock()
  }
  expect((await Promise.all(vital)).map(({ status }) => status)).toEqual([202, 200])
  await Promise.all(posts)
  const stored = expectStatus(await ann.get(`/users/${ann.id}/posts?limit=100`), 200).items
  expect(stored).toHaveLength(answered.filter(({ status }) => status === 201).length)
})

test('a long queue of jobs refuses posts and trial runs, then submissions, and takes them again once it is worked off', async () => {
  const server = await startTestServer({ TOKIBA_MAX_WAITING_JOBS: '2', TOKIBA_QUEUES: 'default' })
  const ann = await server.signUp('ann')
  const problem = await importProblem(server)
  const program = { problem_id: problem.id, language: 'javascript', source: RIGHT }
  // These bodies are not valid, so that asking adds no job: 422 means that it was let in.
  const expectDoor = (path, status) =>
    expect
      .poll(async () => {
        server.clock.advance(BACKLOG_LOOK_MS)
        return [(await ann.post(path, { text: 1 })).status, (await ann.post(path, { text: 1 })).status]
      })
      .toEqual([status, status])

  // The queue is counted now, and not while the first post is being added to it.
  await expectDoor('/posts', 422)
  for (const text of ['One', 'Two']) {
    expectStatus(await ann.post('/posts', { text }), 201)
    expectStatus(await ann.post('/submissions', program), 202)
  }
  await expectDoor('/posts', 503)
  await expectDoor('/runs', 503)
  for (const _ of [3, 4]) expectStatus(await ann.post('/submissions', program), 202)
  await expectDoor('/submissions', 503)
  expectStatus(await ann.post('/shorten', { url: 'https://example.org/' }), 200)

  await server.app.platform.db.transaction((tx) => tx.deleteFrom('outbox').where('queue', '=', 'feed').execute())
  await expectDoor('/posts', 422)
})
