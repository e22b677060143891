import { expect, test } from 'vitest'
import { needs } from '../harness/needs.ts'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

test('the start benchmark restarts a whole server, and opens its first page', { timeout: BENCH_LIMIT_MS }, async ({
  skip,
}) => {
  needs(skip, 'chromium')
  const { rounds, idleMb, scriptBytes } = await runBench('start')
  expect(rounds).toMatchObject([{ modules: ['feed', 'judge', 'links'] }])
  expect(Object.keys(scriptBytes)).toEqual(['en-US', 'ja-JP'])
  if (process.platform === 'linux') expect(idleMb).toBeGreaterThan(0)
})
