import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { packagePath } from '../package.ts'

/** Where a read may miss the latest writes, and why that hides none of a person's own and shows nothing hidden. */
const MAY_LAG = {
  'modules/feed/delivery/context.ts': 'gauges',
  'modules/feed/delivery/modes.ts': 'a count that only chooses between pushing and pulling',
  'modules/feed/graph/suggestions.ts': 'candidates, whose ties and accounts are then read on the primary',
  'modules/feed/ranking/features.ts': 'counts that only change the order',
  'modules/feed/ranking/history.ts': 'affinities, which only change the order',
  'modules/feed/ranking/recommend.ts': 'candidates, which then pass the exact check',
  'modules/links/keys/index.ts': 'a first sieve; the primary key settles who gets a key',
  'modules/links/redirect/': 'a link that has changed lately is read on the primary',
  'modules/links/safety/spikes.ts': 'counts of clicks, which only raise a report',
}

test('every read that may lag is in a place that is known to bear it', () => {
  const lags = /\.stale\b|\{ stale\b|'stale'|[dD]b\.within\(/
  const users = readdirSync(packagePath('src'), { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /(?<!\.test)\.ts$/.test(path) && !path.startsWith('platform/db/'))
    .filter((path) => lags.test(readFileSync(packagePath(`src/${path}`), 'utf8')))
  const places = users.map((path) => Object.keys(MAY_LAG).find((place) => path.startsWith(place)) ?? path)
  expect([...new Set(places)].sort()).toEqual(Object.keys(MAY_LAG))
})
