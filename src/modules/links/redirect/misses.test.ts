import { expect, test } from 'vitest'
import { follow, shorten, TARGET } from '../../../../test/harness/links.ts'
import { startTestServer } from '../../../../test/harness/server.ts'
import { BEHIND_PROXY, from } from '../../../../test/harness/visits.ts'
import { MISSES_PER_MINUTE } from './misses.ts'

test('an address that guesses keys gets 429 for its misses, and still every real link', async () => {
  const server = await startTestServer(BEHIND_PROXY)
  await shorten(await server.signUp('ann'), { custom_alias: 'sale' })
  const classroom = from('192.0.2.1')
  const guesses = Array.from({ length: MISSES_PER_MINUTE + 10 }, (_, n) => follow(server, `guess${n % 10}`, classroom))
  expect((await Promise.all(guesses)).toSorted()).toEqual([
    ...Array(MISSES_PER_MINUTE).fill(404),
    ...Array(10).fill(429),
  ])
  const [refused, ...others] = await Promise.all([
    server.guest.get('//another', classroom),
    follow(server, 'sale', classroom),
    follow(server, 'sale.', classroom),
    follow(server, 'another', from('192.0.2.2')),
  ])
  expect([refused.status, Number(refused.headers.get('retry-after')) > 0]).toEqual([429, true])
  expect(refused.body).toContain('<h1>Too many tries</h1>')
  expect(others).toEqual([TARGET, TARGET, 404])
})
