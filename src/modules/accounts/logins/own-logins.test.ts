import { expect } from 'vitest'
import { expectStatus, personOf } from '../../../../test/harness/client.ts'
import { test } from '../../../../test/harness/server.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'

const FIREFOX = { 'user-agent': 'Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0' }

test('logins show their device and last use, and each ends at once', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  const logIn = async (headers) =>
    personOf(
      () => server.url,
      (await server.guest.post('/auth/login', { username: 'ann', password: ann.password }, headers)).body,
    )
  const [laptop, script] = [await logIn(FIREFOX), await logIn({ 'user-agent': 'curl/8.5.0' })]
  server.clock.advance(5 * MINUTE_MS)
  const { refresh_token } = (await server.guest.post('/auth/refresh', laptop.session, FIREFOX)).body
  const { items } = (await ann.get('/me/logins')).body
  expect(items).toMatchObject([
    { browser: 'curl', system: null, is_current: false },
    { browser: 'Firefox', system: 'Windows', address: '127.0.0.1', is_current: false },
    { is_current: true },
  ])
  expect(Date.parse(items[1].used_at) - Date.parse(items[1].created_at)).toBeGreaterThanOrEqual(5 * MINUTE_MS)

  const key = server.as({ 'x-api-key': (await ann.post('/me/api-keys', { name: 'script' })).body.api_key })
  expect([(await key.get('/me/logins')).status, (await key.delete('/me/logins')).status]).toEqual([403, 403])
  const statuses = () => Promise.all([laptop, script, ann, ben, key].map(async (who) => (await who.get('/me')).status))
  expectStatus(await ann.delete(`/me/logins/${items[1].id}`), 204)
  expect(await statuses()).toEqual([401, 200, 200, 200, 200])
  expect((await server.guest.post('/auth/refresh', { refresh_token })).status).toBe(401)
  expectStatus(await ann.delete('/me/logins'), 204)
  expect(await statuses()).toEqual([401, 401, 200, 200, 200])
})
