import { expect, test } from 'vitest'
import { formatMemory } from './units.ts'

test('memory too small to round to a tenth is not shown as none', () => {
  expect([0, 40, 64, 1536].map(formatMemory)).toEqual(['< 0.1 MiB', '< 0.1 MiB', '0.1 MiB', '1.5 MiB'])
})
