import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { expectStatus, PASSWORD } from '../harness/client.ts'
import { startCluster } from '../harness/cluster.ts'
import { follow, shorten, TARGET } from '../harness/links.ts'

test('a login made on one process works on the other, and ends on both', async () => {
  const { servers, signUp } = await startCluster()
  const [annOnFirst, annOnSecond] = await signUp('ann')
  expect((await annOnSecond.get('/me')).body.username).toBe('ann')
  const { refresh_token } = expectStatus(
    await servers[1].guest.post('/auth/refresh', { refresh_token: annOnFirst.session.refresh_token }),
    200,
  )
  expectStatus(await servers[0].guest.post('/auth/logout', { refresh_token }), 204)
  expect([(await annOnFirst.get('/me')).status, (await annOnSecond.get('/me')).status]).toEqual([401, 401])
  for (const server of servers) expect(await server.stop()).toMatchObject({ status: 0 })
})

test('a link disabled on one process has stopped on the other a second later, and both count its clicks', async () => {
  const { servers, signUp } = await startCluster()
  const [ann] = await signUp('ann')
  const { short_key } = await shorten(ann)
  for (const server of [...servers, ...servers]) expect(await follow(server, short_key)).toBe(TARGET)
  expectStatus(await ann.patch(`/links/${short_key}`, { is_active: false }), 200)
  await sleep(1000)
  expect(await follow(servers[1], short_key)).toBe(410)
  await expect.poll(async () => (await ann.get(`/stats/${short_key}`)).body.click_count).toBe(4)
})

test('rate limits are shared', async () => {
  const { servers, signUp } = await startCluster()
  const ann = await signUp('ann')
  const made = await Promise.all(Array.from({ length: 100 }, (_, n) => ann[n % 2].post('/shorten', { url: TARGET })))
  expect(new Set(made.map(({ status }) => status))).toEqual(new Set([200]))
  for (const client of ann) expect((await client.post('/shorten', { url: TARGET })).status).toBe(429)

  const logIn = async (n, password) =>
    (await servers[n % 2].guest.post('/auth/login', { username: 'ann', password })).status
  for (let n = 0; n < 10; n++) expect(await logIn(n, 'a wrong guess')).toBe(401)
  expect([await logIn(0, PASSWORD), await logIn(1, PASSWORD)]).toEqual([429, 429])
})
