import { expect, test } from 'vitest'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

test('every link that the creation benchmark was promised outlives a kill', { timeout: BENCH_LIMIT_MS }, async () => {
  const { acknowledged, stored } = await runBench('link-creation')
  expect(acknowledged).toBeGreaterThan(0)
  expect(stored).toBe(acknowledged)
})
