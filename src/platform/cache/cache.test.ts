import { expect, test } from 'vitest'
import { createTestClock } from '../../../test/harness/clock.ts'
import { openTestPlatform } from '../../../test/harness/platform.ts'
import { HOUR_MS } from '../clock.ts'
import { createMemoryCache } from './cache.ts'

test('an entry lives until it is deleted, and filling never overwrites it', async () => {
  const { cache } = await openTestPlatform()
  await cache.set('a', '新しい\r\n😀', HOUR_MS)
  expect(await cache.setIfAbsent('a', 'old', HOUR_MS)).toBe(false)
  expect(await cache.get('a')).toBe('新しい\r\n😀')
  await cache.delete('a')
  expect(await cache.get('a')).toBeUndefined()
  const fills = await Promise.all(['', '', ''].map((value) => cache.setIfAbsent('a', value, HOUR_MS)))
  expect([fills.filter(Boolean).length, await cache.get('a')]).toEqual([1, ''])
})

test('an entry expires, however it was stored', async () => {
  const { cache } = await openTestPlatform()
  await Promise.all([cache.set('a', 'x', 20.5), cache.setIfAbsent('b', 'x', 20.5), cache.set('c', 'x', HOUR_MS)])
  await expect.poll(() => Promise.all(['a', 'b', 'c'].map(cache.get))).toEqual([undefined, undefined, 'x'])
  expect(await cache.setIfAbsent('a', 'again', HOUR_MS)).toBe(true)
})

test('a full cache in memory drops the oldest, and a value too large to keep leaves no older one behind', async () => {
  const cache = createMemoryCache(createTestClock(), 5000)
  for (const key of ['a', 'b', 'c']) await cache.set(key, 'x'.repeat(1000), HOUR_MS)
  await cache.set('b', 'x'.repeat(5000), HOUR_MS)
  const kept = await Promise.all(['a', 'b', 'c'].map(async (key) => (await cache.get(key)) !== undefined))
  expect(kept).toEqual([false, false, true])
})
