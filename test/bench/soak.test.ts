import { expect, test } from 'vitest'
import { levelOf } from '../../bench/soak/level.js'
import { needs } from '../harness/needs.ts'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

test('the soak does each kind of work, and reads the memory of the server', { timeout: BENCH_LIMIT_MS }, async ({
  skip,
}) => {
  needs(skip, 'gcc')
  const { minutes, done } = await runBench('soak', '--minutes', '0.03')
  for (const name of ['residentMb', 'heapMb']) expect(minutes[0][name], name).toBeGreaterThan(0)
  expect(Object.keys(done)).toHaveLength(7)
  for (const [name, turns] of Object.entries(done)) expect(turns, name).toBeGreaterThan(0)
})

test('a warm-up and a sawtooth are level, and a steady leak is not', () => {
  const isLevel = (heapAt) =>
    levelOf(
      Array.from({ length: 600 }, (_, n) => ({ heapMb: heapAt(n) })),
      'heapMb',
    ).isLevel
  expect(isLevel((n) => Math.min(n, 100) + (n % 70))).toBe(true)
  expect(isLevel((n) => 100 + n / 15 + (n % 70))).toBe(false)
})
