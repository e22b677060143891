import { expect, test } from 'vitest'
import { coveredShare } from '../../bench/mixed-load/activity.js'
import { needs } from '../harness/needs.ts'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

test('redirects are followed and counted while each kind of work is done', { timeout: BENCH_LIMIT_MS }, async ({
  skip,
}) => {
  needs(skip, 'gcc')
  const { redirects, done } = await runBench('busy-redirects')
  expect(redirects).toBe(400)
  for (const name of ['judging', 'linkImports', 'packageImports', 'fanOuts'])
    expect(done[name], name).toBeGreaterThan(0)
})

test('work is under way only where a span covers the time, and overlaps count once', () => {
  const spans = [
    [90, Number.POSITIVE_INFINITY],
    [-10, 20],
    [10, 30],
    [12, 14],
  ]
  expect(coveredShare(spans, 0, 100)).toBe(0.4)
})
