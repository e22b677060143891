import { expect, test } from 'vitest'
import { createRequestLimit } from './request-limit.ts'

const CALM = { lateMs: 0, peak: 300, underWay: 50, finished: 500 }
const LATE = { ...CALM, lateMs: 900 }
const STUCK = { lateMs: 0, peak: 300, underWay: 300, finished: 20 }
const times = (count, tick) => Array(count).fill(tick)

function limitAfter(ticks) {
  const limit = createRequestLimit(1000)
  for (const tick of ticks) limit.observe(tick)
  return limit.now()
}

test.for([
  ['one long pause', [CALM, { ...STUCK, lateMs: 60_000 }, CALM], 1000],
  ['short bursts', times(10, [LATE, LATE, LATE, CALM]).flat(), 1000],
  ['a slow machine with few requests', times(100, { lateMs: 5000, peak: 20, underWay: 20, finished: 0 }), 1000],
  ['a crowd that waits for the event loop', times(4, LATE), 500],
  ['a crowd that waits for a server', times(5, STUCK), 250],
  ['an overload that lasts', times(100, STUCK), 125],
  ['the end of an overload', [...times(100, STUCK), ...times(22, CALM)], 1000],
])('the limit after %s', ([, ticks, expected]) => {
  expect(limitAfter(ticks)).toBe(expected)
})
