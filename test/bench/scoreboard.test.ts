import { expect, test } from 'vitest'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

test('the scoreboard benchmark ends with pages that equal a recomputation', { timeout: BENCH_LIMIT_MS }, async () => {
  const figures = await runBench('scoreboard', '--scale', '0.02')
  expect(figures).toMatchObject({ sizes: [{ entrants: 10 }, { entrants: 100 }], isRight: true })
})
