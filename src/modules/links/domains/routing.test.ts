import { expect, onTestFinished, vi } from 'vitest'
import { addVerifiedDomain, approve, HOST } from '../../../../test/harness/domains.ts'
import { test } from '../../../../test/harness/server.ts'
import { createRouting } from './routing.ts'

test('a process that misses a broadcast catches up at the next one, or by its timer', async ({ server }) => {
  const admin = await server.signUp('eve', 'admin')
  const { platform } = server.app
  let isDeaf = true
  const subscribe = (channel, listener) => platform.pubsub.subscribe(channel, (message) => isDeaf || listener(message))
  const routing = createRouting({ ...platform, pubsub: { subscribe } })
  const timers = vi.spyOn(globalThis, 'setInterval').mockReturnValueOnce(undefined)
  onTestFinished(() => timers.mockRestore())
  await routing.start()
  const [tick, everyMs] = timers.mock.lastCall
  expect(everyMs).toBe(5000)

  const domain = await addVerifiedDomain(admin, admin)
  expect(routing.route(HOST)).toBeUndefined()
  await tick()
  expect(routing.route(HOST)).toMatchObject({ isSite: false })

  await approve(admin, domain, false)
  await admin.get('/me')
  isDeaf = false
  await addVerifiedDomain(admin, admin, 'other.example.com')
  await expect
    .poll(() => [HOST, 'other.example.com'].map((host) => Boolean(routing.route(host))))
    .toEqual([false, true])
  await routing.stop()
})
