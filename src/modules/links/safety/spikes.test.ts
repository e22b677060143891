import { expect, test } from 'vitest'
import { recordClicks } from '../../../../test/harness/clicks.ts'
import { itemsAt, pass } from '../../../../test/harness/link-safety.ts'
import { shorten } from '../../../../test/harness/links.ts'
import { startTestServer } from '../../../../test/harness/server.ts'
import { HOUR_MS, MINUTE_MS } from '../../../platform/clock.ts'

test('a spike alerts the owner and the admins once, and a link that is always busy or still quiet does not', async () => {
  const server = await startTestServer({ TOKIBA_LINKS_SPIKE_CLICKS: '100', TOKIBA_LINKS_SPIKE_FACTOR: '5' })
  const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
  await server.drain()
  const earlier = server.clock.now() - 5 * HOUR_MS
  const traffic = {
    sudden: [{ at: earlier, times: 48 }, { times: 100 }],
    steady: [{ at: earlier, times: 24 * 21 }, { times: 100 }],
    quiet: [{ times: 99 }],
  }
  for (const [custom_alias, clicks] of Object.entries(traffic)) {
    await shorten(ann, { custom_alias })
    await recordClicks(server, custom_alias, clicks)
  }
  for (let round = 0; round < 2; round++) await pass(server, 5 * MINUTE_MS, ann, admin)
  const alert = { kind: 'links.spike', values: { link: expect.stringContaining('/sudden'), clicks: 100, usual: 2 } }
  for (const person of [ann, admin]) expect(await itemsAt(person, '/notifications')).toMatchObject([alert])

  await pass(server, 7 * HOUR_MS)
  await recordClicks(server, 'sudden', [{ times: 100 }])
  await pass(server, 5 * MINUTE_MS, ann)
  expect(await itemsAt(ann, '/notifications')).toHaveLength(2)
})
