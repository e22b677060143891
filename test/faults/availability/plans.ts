import { seededRandom, shuffled } from '../../../bench/feed/graphs.js'

/** Each fault twice, but the primary's, which has one standby. */
function longPlan(redis, seed) {
  const twice = ['app', 'judging', 'fanOut', 'flush', 'pause', redis, 'restart']
  const faults = shuffled([...twice, ...twice, 'primary'], seededRandom(seed))
  // An outage outlasts the 10 seconds for which a process trusts its cache of links.
  return { redis, faults, outageMs: 12_000, leastRedirects: 200_000 }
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
