import { expect, test } from 'vitest'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

test('every redirect of the benchmark of misses reads the database', { timeout: BENCH_LIMIT_MS }, async () => {
  const { small, large } = (await runBench('link-misses')).sizes
  expect([small.links, large.links]).toEqual([10_000, 100_000])
  for (const { sent, ...counts } of [small, large]) {
    expect(sent).toBeGreaterThan(0)
    expect(counts).toMatchObject({ missed: sent, hit: 0, clicks: sent })
  }
})
