import { expect, test } from 'vitest'
import { hasReached } from './replica-positions.ts'
import { createTrail } from './replica-trail.ts'

const at = (offset, history = 'first') => ({ history, offset })

test('a moment is covered by the first position that was asked for after it, and by none before', () => {
  const trail = createTrail()
  expect(trail.covering(0)).toBeUndefined()
  for (const step of [1, 2, 3]) trail.add(at(10 * step), 100 * step)
  expect([0, 100, 101, 300, 301].map((timeMs) => trail.covering(timeMs)?.offset)).toEqual([10, 10, 20, 30, undefined])
  trail.add(at(5, 'second'), 400)
  expect(trail.covering(0)).toMatchObject(at(5, 'second'))
})

test('lag counts from the first position that a replica lacks, even once that is forgotten', () => {
  const trail = createTrail()
  for (const step of [1, 2, 3]) trail.add(at(10 * step), 100 * step)
  expect([30, 29, 10].map((offset) => trail.behindSince(at(offset), 50))).toEqual([undefined, 300, 200])
  expect(trail.behindSince(at(99, 'other'), undefined)).toBe(100)
  for (let step = 4; step < 1000; step++) trail.add(at(10 * step), 100 * step)
  expect(trail.covering(0).offset).toBeGreaterThan(30)
  expect(trail.behindSince(at(10), 200)).toBe(200)
})

test('a position counts only in its own history, and on a fit standby', () => {
  const replicas = [at(10), at(9), at(99, 'other'), at(99, null), { ...at(99), unfitness: 'promoted' }, undefined]
  expect(replicas.map((replica) => hasReached(replica, at(10)))).toEqual([true, false, false, false, false, false])
})
