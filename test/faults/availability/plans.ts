import { seededRandom, shuffled } from '../../../bench/feed/graphs.js'

function longPlan(redis, seed) {
  const faults = shuffled(
    ['app', 'judging', 'fanOut', 'flush', 'pause', redis, 'primary', 'restart'],
    seededRandom(seed),
  )
  // An outage outlasts the 10 seconds for which a process trusts its cache of links.
  return { redis, faults, outageMs: 12_000, leastRedirects: 120_000 }
}

/** A site has one Redis, so each form makes two runs. */
export const PLANS = {
  short: () => [
    {
      redis: 'sentinel',
      faults: ['judging', 'app', 'fanOut', 'sentinel', 'pause', 'flush', 'primary', 'restart'],
      outageMs: 3000,
      leastRedirects: 100_000,
    },
    { redis: 'cluster', faults: ['cluster'], outageMs: 3000, leastRedirects: 10_000 },
  ],
  long: (seed) => [longPlan('sentinel', seed), longPlan('cluster', seed + 1)],
}
