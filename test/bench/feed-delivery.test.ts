import { expect, test } from 'vitest'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

test("the delivery benchmark shows a follower the star's posts in every mode", {
  timeout: BENCH_LIMIT_MS,
}, async () => {
  expect(await runBench('feed-delivery')).toMatchObject({
    push: { starShown: 10 },
    pull: { starShown: 10, writes: 0, starWrites: 0, arrivals: { count: 0 } },
    auto: { starShown: 10 },
  })
})
