import { expect } from 'vitest'
import { addVerifiedDomain, approve, HOST } from '../../../../test/harness/domains.ts'
import { test } from '../../../../test/harness/server.ts'
import { createRouting } from './routing.ts'

test('a process that misses a broadcast catches up when it refreshes, even after hearing a later one', async ({
  server,
}) => {
  const admin = await server.signUp('eve', 'admin')
  const { platform } = server.app
  let isDeaf = true
  const subscribe = (channel, listener) => platform.pubsub.subscribe(channel, (message) => isDeaf || listener(message))
  const routing = createRouting({ ...platform, pubsub: { subscribe } })
  await routing.start()

  const domain = await addVerifiedDomain(admin, admin)
  expect(routing.route(HOST)).toBeUndefined()
  await routing.refresh()
  expect(routing.route(HOST)).toMatchObject({ isSite: false })

  await approve(admin, domain, false)
  await admin.get('/me')
  isDeaf = false
  await addVerifiedDomain(admin, admin, 'other.example.com')
  await expect.poll(() => routing.route('other.example.com')).toBeDefined()
  await routing.refresh()
  expect([HOST, 'other.example.com'].map((host) => Boolean(routing.route(host)))).toEqual([false, true])
})
