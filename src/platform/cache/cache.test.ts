import { expect, test } from 'vitest'
import { createTestClock } from '../../../test/harness/clock.ts'
import { HOUR_MS } from '../clock.ts'
import { createMemoryCache } from './cache.ts'

test('an entry lives until it expires or is deleted, and filling never overwrites it', async () => {
  const clock = createTestClock()
  const cache = createMemoryCache(clock)
  await cache.set('a', 'new', HOUR_MS)
  expect(await cache.setIfAbsent('a', 'old', HOUR_MS)).toBe(false)
  expect(await cache.get('a')).toBe('new')
  clock.advance(HOUR_MS)
  expect(await cache.get('a')).toBeUndefined()
  expect(await cache.setIfAbsent('a', 'again', HOUR_MS)).toBe(true)
  await cache.delete('a')
  expect(await cache.get('a')).toBeUndefined()
})

test('a full cache drops the oldest, and a value too large to keep leaves no older one behind', async () => {
  const cache = createMemoryCache(createTestClock(), 5000)
  for (const key of ['a', 'b', 'c']) await cache.set(key, 'x'.repeat(1000), HOUR_MS)
  await cache.set('b', 'x'.repeat(5000), HOUR_MS)
  const kept = await Promise.all(['a', 'b', 'c'].map(async (key) => (await cache.get(key)) !== undefined))
  expect(kept).toEqual([false, false, true])
})
