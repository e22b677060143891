import { expect, test } from 'vitest'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

// The benchmark fails on a report that differs from its own count.
test('the statistics benchmark is shown every click that it seeded', { timeout: BENCH_LIMIT_MS }, async () => {
  expect((await runBench('link-stats')).clicks).toEqual({ small: 10_000, large: 100_000 })
})
