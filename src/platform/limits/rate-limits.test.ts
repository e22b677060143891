import { expect, test } from 'vitest'
import { openTestPlatform } from '../../../test/harness/platform.ts'
import { HOUR_MS } from '../clock.ts'
import { addressKey } from './rate-limits.ts'

const rule = { name: 'test', allowed: 3, windowMs: HOUR_MS, message: 'Too many' }
const passes = async (limit, key, times) =>
  (await Promise.allSettled(Array.from({ length: times }, () => limit.consume(key)))).filter(
    ({ status }) => status === 'fulfilled',
  ).length

test('a burst gets exactly its allowance, per key', async () => {
  const limit = (await openTestPlatform()).rateLimit(rule)
  expect(await passes(limit, 'a', 10)).toBe(3)
  await expect(limit.consume('a')).rejects.toMatchObject({
    code: 'rate_limited',
    options: { retryAfterMs: expect.any(Number) },
  })
  expect(await passes(limit, 'b', 3)).toBe(3)
  await limit.refund('b')
  expect(await passes(limit, 'b', 3)).toBe(1)
  await limit.reset('a')
  expect(await passes(limit, 'a', 10)).toBe(3)
})

test('the allowance comes back when its window ends, and a refund never adds to it', async () => {
  const { rateLimit } = await openTestPlatform()
  const brief = rateLimit({ ...rule, name: 'brief', windowMs: 1000 })
  await passes(brief, 'a', 10)
  await expect.poll(() => brief.used('a')).toBe(0)
  const limit = rateLimit(rule)
  await limit.refund('a')
  expect(await passes(limit, 'a', 10)).toBe(3)
})

test('TOKIBA_RATE_LIMITS=off lets everything through', async () => {
  const platform = await openTestPlatform({ env: { TOKIBA_RATE_LIMITS: 'off' } })
  expect(await passes(platform.rateLimit(rule), 'a', 10)).toBe(10)
})

test('an IPv6 /64 is one client, and a mapped IPv4 address is that address', () => {
  const addresses = ['2001:db8::1', '2001:db8:0:0:ffff::2', '2001:db8:0:1::1', '::ffff:192.0.2.1', 'nonsense']
  expect(addresses.map(addressKey)).toEqual(['2001:db8:0:0', '2001:db8:0:0', '2001:db8:0:1', '192.0.2.1', 'unknown'])
})
