import { expect, test, vi } from 'vitest'
import { createFreshness, FRESH_MS } from './freshness.ts'

const OUTAGE_MS = 60_000

async function confirmedAtZero() {
  const clock = { nowMs: 0, now: () => clock.nowMs }
  const freshness = createFreshness(clock, OUTAGE_MS)
  const read = (ms = 0) =>
    freshness.during(async () => {
      clock.nowMs += ms
    })
  await read()
  return { clock, freshness, read }
}

test('a process that is a second behind catches up before it answers', async () => {
  const { clock, freshness, read } = await confirmedAtZero()
  const catchUp = vi.fn(read)
  await freshness.settle(catchUp)
  expect(catchUp).not.toHaveBeenCalled()
  clock.nowMs = FRESH_MS
  await Promise.all([freshness.settle(catchUp), freshness.settle(catchUp)])
  expect([catchUp.mock.calls.length, freshness.trustedUntil]).toEqual([1, 2 * FRESH_MS])
})

test('a silent primary is waited for once, and the outage lasts until a reading is quick', async () => {
  const { clock, freshness, read } = await confirmedAtZero()
  clock.nowMs = FRESH_MS
  const never = vi.fn(() => new Promise(() => {}))
  await freshness.settle(never)
  expect(freshness.trustedUntil).toBe(OUTAGE_MS)
  clock.nowMs = OUTAGE_MS
  await freshness.settle(never)
  expect([never.mock.calls.length, freshness.trustedUntil]).toEqual([1, OUTAGE_MS])
  await read(2000)
  expect(freshness.trustedUntil).toBe(2 * OUTAGE_MS)
  await read()
  expect(freshness.trustedUntil).toBe(clock.nowMs + FRESH_MS)
})
