import { expect, test } from 'vitest'
import { needs } from '../harness/needs.ts'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

// Scaled, so that the feed's seed is tried on PostgreSQL too.
test('the post-to-inbox benchmark finds every post in 200 inboxes', { timeout: BENCH_LIMIT_MS }, async ({ skip }) => {
  needs(skip, 'postgres', 'redis-server')
  const figures = await runBench('post-to-inbox', '--scaled')
  expect(figures).toMatchObject({ scaled: true, posts: 16, arrived: 16, references: 16 * 200 })
})
