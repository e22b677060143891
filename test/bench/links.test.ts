import { expect, test } from 'vitest'
import { needs } from '../harness/needs.ts'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

test('the redirect benchmark has a click for every redirect', { timeout: BENCH_LIMIT_MS }, async ({ skip }) => {
  needs(skip, 'nginx')
  const { sent, counted, rounds } = await runBench('links')
  expect(counted).toBe(sent)
  for (const name of ['bare', 'tokiba', 'nginx']) expect(rounds[0][name].count, name).toBeGreaterThan(0)
})
