import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createIdMaker, firstIdAt, isId } from './ids.ts'

test('ids are distinct and sort in the order they were made', () => {
  const times = fc.array(fc.oneof(fc.constant(1_800_000_000_000), fc.integer({ min: 0, max: 2 ** 45 })), {
    maxLength: 200,
  })
  fc.assert(
    fc.property(times, (unsorted) => {
      const sorted = unsorted.toSorted((a, b) => a - b)
      const ids = sorted.map(createIdMaker())
      expect([...new Set(ids)].toSorted()).toEqual(ids)
      expect(ids.every((id, n) => isId(id) && id >= firstIdAt(sorted[n]) && id < firstIdAt(sorted[n] + 1))).toBe(true)
    }),
    { seed: 1 },
  )
})
