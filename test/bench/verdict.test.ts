import { expect, test } from 'vitest'
import { needs } from '../harness/needs.ts'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

test('the verdict benchmark judges every test', { timeout: BENCH_LIMIT_MS }, async ({ skip }) => {
  needs(skip, 'gcc', 'g++')
  const figures = await runBench('verdict')
  const accepted = { verdict: 'AC', passed: 50 }
  expect(figures).toMatchObject({
    cold: accepted,
    results: [{ tokiba: accepted }],
    wrong: { verdict: 'WA', passed: 0 },
  })
})
