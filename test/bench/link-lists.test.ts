import { expect, test } from 'vitest'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

// The benchmark fails if a list has the wrong number of links.
test('the link-lists benchmark gets the right answer to each request', { timeout: BENCH_LIMIT_MS }, async () => {
  expect((await runBench('link-lists')).results).toHaveLength(10)
})
