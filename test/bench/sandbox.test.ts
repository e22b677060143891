import { expect, test } from 'vitest'
import { needs } from '../harness/needs.ts'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

test('the sandbox benchmark checks every answer', { timeout: BENCH_LIMIT_MS }, async ({ skip }) => {
  needs(skip, 'gcc')
  const figures = await runBench('sandbox')
  expect(figures).toMatchObject({ accepted: 100, mismatch: 'WA' })
  expect(figures.backend).toMatch(/landlock|bubblewrap/)
})
