import fc from 'fast-check'
import { expect, test } from 'vitest'
import { MINUTE_MS } from '../../../platform/clock.ts'
import { chooseMode, pressureOf, recentPosts } from './controller.ts'

const CALM = { activeFollowers: 200, recentPosts: 1, waitingPosts: 1, lagMs: 0, pulledAuthors: 0 }

test.each([
  ['an ordinary author', {}, 'push'],
  ['one with too many followers for 5 seconds', { activeFollowers: 25_000 }, 'pull'],
  ['one just below that', { activeFollowers: 24_999 }, 'push'],
  ['the same behind a queue of 2 seconds', { activeFollowers: 24_999, lagMs: 2000 }, 'pull'],
  ['an ordinary author behind a stopped queue', { lagMs: 60 * MINUTE_MS }, 'push'],
  ['one with a backlog there', { lagMs: 60 * MINUTE_MS, waitingPosts: 13 }, 'pull'],
  ['a burst of 8 to 5,000', { activeFollowers: 5000, recentPosts: 8 }, 'push'],
  ['a burst of 9 to 5,000', { activeFollowers: 5000, recentPosts: 9 }, 'pull'],
  ['the same where merging is dear', { activeFollowers: 5000, recentPosts: 9, pulledAuthors: 1000 }, 'push'],
  ['a burst of 105 to 200', { recentPosts: 105 }, 'pull'],
  ['any burst to nobody', { activeFollowers: 0, recentPosts: 1e6, waitingPosts: 500 }, 'push'],
])('%s', (_, signals, mode) => {
  expect(chooseMode({ mode: 'push', heldMs: 0 }, { ...CALM, ...signals })).toBe(mode)
})

test('a pulled author returns only well below the limit, and after a minute', () => {
  const choose = (activeFollowers, heldMs) => chooseMode({ mode: 'pull', heldMs }, { ...CALM, activeFollowers })
  expect([choose(12_500, MINUTE_MS), choose(12_499, MINUTE_MS - 1), choose(12_499, MINUTE_MS)]).toEqual([
    'pull',
    'pull',
    'push',
  ])
})

test('more load never lowers the pressure, and steady signals never switch twice', () => {
  const loads = { activeFollowers: 40_000, recentPosts: 50, waitingPosts: 5, lagMs: 6000 }
  const signals = fc.record({
    ...Object.fromEntries(Object.entries(loads).map(([name, most]) => [name, fc.nat(most)])),
    pulledAuthors: fc.nat(2000),
  })
  const property = fc.property(signals, fc.constantFrom('push', 'pull'), (given, start) => {
    for (const name of Object.keys(loads)) {
      expect(pressureOf({ ...given, [name]: given[name] + 1 })).toBeGreaterThanOrEqual(pressureOf(given))
    }
    const mode = chooseMode({ mode: start, heldMs: MINUTE_MS }, given)
    expect(chooseMode({ mode, heldMs: MINUTE_MS }, given)).toBe(mode)
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test('a burst fades with time, and a clock that runs behind does not swell it', () => {
  const sender = { recent_posts: 100, posted_at: MINUTE_MS }
  expect(recentPosts(sender, 11 * MINUTE_MS)).toBeCloseTo(100 / Math.E)
  expect(recentPosts(sender, 0)).toBe(100)
})
