import { expect, test } from 'vitest'
import { measure, rankWith, readShareLog, replay } from '../../bench/feed/share-log.js'
import * as order from '../../src/modules/feed/ranking/order.ts'
import { fadedAffinity, standardRanker } from '../../src/modules/feed/ranking/ranker.ts'
import { conformancePath } from '../harness/needs.ts'

test('on the second half of a real share log, the ranker beats newest first on hit@20 and MRR', async ({ skip }) => {
  const shares = readShareLog(conformancePath(skip, 'feed/twitter-url-shares.csv.gz'))
  const cases = () => replay(shares, { from: shares.length >> 1, to: shares.length, step: 20 }, fadedAffinity)
  const newest = await measure(cases(), (candidates) => candidates)
  const ranked = await measure(cases(), (candidates) => rankWith(order, standardRanker, candidates))
  console.table({ newest, ranked })
  expect(ranked.cases).toBeGreaterThan(1000)
  expect(ranked.hitAt20).toBeGreaterThan(newest.hitAt20)
  expect(ranked.mrr).toBeGreaterThan(newest.mrr)
})
