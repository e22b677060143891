import { expect, test } from 'vitest'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

// It seeds by plain SQL, so a change of the feed's tables can break it.
test('the feed benchmark seeds a site on which every contender serves full pages', {
  timeout: BENCH_LIMIT_MS,
}, async () => {
  const { generated } = await runBench('feed', '--graph', 'generated')
  expect(generated.postsPerPage).toEqual({ naive: 20, naiveRanked: 20, canned: 20, first: 20, next: 20 })
})
