import { expect } from 'vitest'
import { recordClicks } from '../../../../test/harness/clicks.ts'
import { shorten } from '../../../../test/harness/links.ts'
import { test } from '../../../../test/harness/server.ts'
import { HOUR_MS } from '../../../platform/clock.ts'
import { findBusyLinks } from './recent.ts'
import { CLICK_DATABASE, QUARTER_MS, startOf } from './tables.ts'

test('the busy links are found across quarter hours and slices', async ({ server }) => {
  const ann = await server.signUp('ann')
  const fromMs = startOf(server.clock.now(), QUARTER_MS) - 2 * HOUR_MS
  const traffic = {
    even: [0, 5, 5, 5, 5],
    burst: [0, 0, 30],
    short: [0, 5, 5, 5, 4],
    early: [50, 1],
    late: [0, 1, 0, 0, 0, 50],
  }
  for (const [custom_alias, counts] of Object.entries(traffic)) {
    await shorten(ann, { custom_alias })
    const clicks = counts.map((times, n) => ({ at: fromMs + (n - 1) * QUARTER_MS, times }))
    await recordClicks(
      server,
      custom_alias,
      clicks.filter(({ times }) => times > 0),
    )
  }
  const hour = { fromMs, toMs: fromMs + HOUR_MS, minClicks: 20, limit: 10 }
  for (const sliceRows of [1, 2, 1000]) {
    const busy = await findBusyLinks(server.app.platform.sideDb(CLICK_DATABASE).primary, hour, sliceRows)
    expect(busy.map(({ short_key, people }) => [short_key, people])).toEqual([
      ['burst', 30],
      ['even', 20],
    ])
  }
})
