import { expect, test } from 'vitest'
import { needs } from '../harness/needs.ts'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

test('the live scoreboard benchmark brings viewers the final board', { timeout: BENCH_LIMIT_MS }, async ({ skip }) => {
  needs(skip, 'gcc')
  const figures = await runBench('live-scoreboard')
  expect(figures).toMatchObject({ viewers: 10, verdicts: 5 })
  expect(figures.hints).toBeGreaterThanOrEqual(10)
})
