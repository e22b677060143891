// Searches a grid of the ranker's weights on the first half of a share log. It never reads the second half.
import * as order from '../../dist/modules/feed/ranking/order.js'
import { createRanker, fadedAffinity } from '../../dist/modules/feed/ranking/ranker.js'
import { measure, rankWith, readShareLog, replay } from './share-log.js'

const [path] = process.argv.slice(2)
if (!path) {
  console.error('Usage: node bench/feed/tune-ranker.js SHARES.csv.gz')
  process.exit(2)
}
const shares = readShareLog(path)
const cases = [...replay(shares, { from: 0, to: shares.length >> 1, step: 80 }, fadedAffinity)]
const results = []
for (const freshMs of [900_000, 3_600_000, 14_400_000])
  for (const gravity of [1, 1.5])
    for (const affinity of [4, 16, 64])
      for (const engagement of [0.25, 1]) {
        const weights = { freshMs, gravity, affinity, engagement }
        const ranker = createRanker('trial', weights)
        results.push({ ...weights, ...(await measure(cases, (candidates) => rankWith(order, ranker, candidates))) })
      }
console.log('Newest first:', await measure(cases, (candidates) => candidates))
console.table(results.sort((a, b) => b.hitAt20 + b.mrr - a.hitAt20 - a.mrr))
