import { expect, test } from 'vitest'
import { needs } from '../harness/needs.ts'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

test('the storage benchmark makes some of each kind of data', { timeout: BENCH_LIMIT_MS }, async ({ skip }) => {
  needs(skip, 'postgres', 'redis-server')
  const { sizes } = await runBench('storage')
  const samples = Object.fromEntries(sizes.map(({ kind, sample }) => [kind, sample]))
  expect(samples).toMatchObject({ link: 200, follow: 2, post: 3, 'inbox reference': 3 })
  expect(Math.min(...Object.values(samples))).toBeGreaterThan(0)
})
