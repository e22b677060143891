import { expect } from 'vitest'
import { AGENTS } from '../../../../test/harness/agents.ts'
import { recordClicks } from '../../../../test/harness/clicks.ts'
import { expectStatus } from '../../../../test/harness/client.ts'
import { addVerifiedDomain, followOn, HOST, share } from '../../../../test/harness/domains.ts'
import { importLinks, undoImport } from '../../../../test/harness/imports.ts'
import { addLinks, BROWSER, follow, shorten } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { BEHIND_PROXY, from, TWITTERBOT } from '../../../../test/harness/visits.ts'
import { DAY_MS, MINUTE_MS } from '../../../platform/clock.ts'
import { MAX_VALUES } from '../clicks/summary.ts'
import { reportOverall } from './reports.ts'

async function withLink(server, fields) {
  const ann = await server.signUp('ann')
  const link = await shorten(ann, { custom_alias: 'sale', ...fields })
  const read = (path) => async (query) => expectStatus(await ann.get(`${path}?${new URLSearchParams(query)}`), 200)
  return { ann, link, report: read('/stats/sale/report'), overall: read('/link-stats') }
}

const pairs = ({ items }) => items.map(({ value, clicks }) => [value, clicks])
const clicked = ({ series }) => Object.fromEntries(series.filter((p) => p.clicks).map((p) => [p.label, p.clicks]))
const nthAddress = (n) => `2001:db8:${n.toString(16)}::1`

test('people are told by country, device, system, browser and referrer, and bots are apart', async () => {
  const server = await startTestServer(BEHIND_PROXY)
  const { report, overall } = await withLink(server)
  const phone = { 'user-agent': AGENTS.iphone, 'x-country': 'JP', referer: 'https://www.news.example/a?b' }
  for (const headers of [
    from('192.0.2.1', phone),
    from('192.0.2.1', phone),
    from('192.0.2.2', phone),
    from('192.0.2.2', { ...BROWSER, 'x-country': 'XX', referer: 'not a URL' }),
    from('192.0.2.3', { ...phone, ...TWITTERBOT }),
    from('192.0.2.4', { ...phone, 'sec-purpose': 'prefetch' }),
  ]) {
    await follow(server, 'sale', headers)
  }
  await server.flushClicks()
  for (const found of [await report(), await overall()]) {
    expect(found).toMatchObject({ clicks: 4, visitors: 3, bots: 2, interval: 'day', knows_countries: true })
    const rankings = Object.entries(found.breakdown).map(([by, ranking]) => `${by}: ${pairs(ranking).join(' ')}`)
    expect(rankings).toEqual([
      'country: JP,3 ,1',
      'device: mobile,3 desktop,1',
      'system: iOS,3 Linux,1',
      'browser: Safari,3 Firefox,1',
      'referrer: news.example,3 ,1',
      'bot: Twitterbot,1 prefetch,1',
    ])
  }
})

test('a link without clicks has a report of zeros, which says that countries are not known', async ({ server }) => {
  const { report, overall } = await withLink(server)
  const empty = { clicks: 0, visitors: 0, bots: 0, knows_countries: false }
  expect(await report({ period: 'all' })).toMatchObject({ ...empty, variants: [], raw_months: [] })
  expect(await overall({ tag: 'unused' })).toMatchObject({ ...empty, links: [], link_limit: null })
  expect((await report()).series.map((point) => point.clicks)).toEqual(Array(30).fill(0))
})

test("clicks fall in the reader's own hours, days and months", async ({ server }) => {
  const { report, overall } = await withLink(server, { tags: ['mine'] })
  await recordClicks(server, 'sale', [
    { at: '2025-10-31T18:14:59.999Z', times: 1 },
    { at: '2025-10-31T18:15:00Z', times: 2 },
    { at: '2025-10-31T18:30:00Z', times: 4 },
    { at: '2025-11-02T05:30:00Z', times: 8 },
    { at: '2025-11-02T06:30:00Z', times: 16 },
    { at: '2025-11-03T04:59:59Z', times: 32 },
  ])
  const range = { from: '2025-10-29', to: '2025-11-05' }
  const day = (date) => ({ from: date, to: date })
  for (const [query, expected] of [
    [range, { '2025-10-31': 7, '2025-11-02': 24, '2025-11-03': 32 }],
    [
      { ...range, time_zone: 'America/New_York' },
      { '2025-10-31': 7, '2025-11-02': 56 },
    ],
    [
      { ...range, time_zone: 'Asia/Kolkata', interval: 'month' },
      { '2025-10': 3, '2025-11': 60 },
    ],
    [
      { ...range, time_zone: 'Asia/Kathmandu', interval: 'month' },
      { '2025-10': 1, '2025-11': 62 },
    ],
    [{ ...day('2025-10-31'), time_zone: 'Asia/Kolkata' }, { '2025-10-31T23:00+05:30': 3 }],
    [
      { ...day('2025-11-02'), time_zone: 'America/New_York' },
      { '2025-11-02T01:00-04:00': 8, '2025-11-02T01:00-05:00': 16, '2025-11-02T23:00-05:00': 32 },
    ],
  ]) {
    const total = Object.values(expected).reduce((sum, clicks) => sum + clicks)
    for (const found of [await report(query), await overall(query), await overall({ ...query, tag: 'mine' })]) {
      expect([clicked(found), found.clicks, pairs(found.breakdown.device)]).toEqual([
        expected,
        total,
        [['desktop', total]],
      ])
    }
  }
})

test('a visitor counts once in each day, and once in the range, over any number of links', async ({ server }) => {
  const { ann, report, overall } = await withLink(server, { tags: ['mine'] })
  await shorten(ann, { custom_alias: 'other', tags: ['mine'] })
  const visits = (at, first, count) => Array.from({ length: count }, (_, n) => ({ at, address: nthAddress(first + n) }))
  await recordClicks(server, 'sale', [...visits('2025-04-01T01:00Z', 0, 30), ...visits('2025-04-02T01:00Z', 20, 30)])
  await recordClicks(server, 'sale', visits('2025-04-01T09:00Z', 0, 30))
  await recordClicks(server, 'other', visits('2025-04-02T09:00Z', 40, 20))
  const range = { from: '2025-04-01', to: '2025-04-02', interval: 'day', time_zone: 'Asia/Tokyo' }
  expect(await report(range)).toMatchObject({ clicks: 90, visitors: 50, series: [{ visitors: 30 }, { visitors: 30 }] })
  for (const query of [range, { ...range, tag: 'mine' }]) {
    expect(await overall(query)).toMatchObject({
      clicks: 110,
      visitors: 60,
      series: [{ visitors: 30 }, { visitors: 40 }],
    })
  }

  await recordClicks(server, 'other', [
    ...visits('2025-04-01T01:00Z', 0, 3000),
    ...visits('2025-04-02T01:00Z', 2000, 3000),
  ])
  // The hashes depend on the installation's secret, so this allows six standard errors.
  expect(Math.abs((await overall(range)).visitors / 5000 - 1)).toBeLessThan(0.1)
})

test("a tag's report follows its links, and nobody else's clicks are in any", async ({ server }) => {
  const { ann, overall } = await withLink(server, { tags: ['print'], title: 'Spring sale' })
  await shorten(ann, { custom_alias: 'other' })
  await shorten(await server.signUp('ben'), { custom_alias: 'bens', tags: ['print'] })
  await recordClicks(server, 'sale', [{ times: 2 }])
  await recordClicks(server, 'other', [{ times: 5 }])
  await recordClicks(server, 'bens', [{ times: 100 }])
  const sale = { short_key: 'sale', title: 'Spring sale', clicks: 2 }
  expect(await overall()).toMatchObject({ clicks: 7, links: [{ short_key: 'other', clicks: 5 }, sale] })
  expect(await overall({ tag: 'print' })).toMatchObject({ clicks: 2, links: [sale] })
  await ann.patch('/links/other', { tags: ['print'] })
  expect(await overall({ tag: 'print' })).toMatchObject({ clicks: 7 })
})

test("a deleted link's statistics go, and its clicks stay in its owner's", async ({ server }) => {
  const { ann, overall } = await withLink(server, { tags: ['print'] })
  await recordClicks(server, 'sale', [{ times: 2 }])
  await ann.delete('/links/sale')
  server.clock.advance(2 * MINUTE_MS)
  await server.drain()
  expect((await ann.get('/stats/sale/report')).status).toBe(404)
  expect(await overall()).toMatchObject({ clicks: 2, links: [] })
  expect(await overall({ tag: 'print' })).toMatchObject({ clicks: 0 })
  const periods = server.app.platform.sideDb('clicks').primary.selectFrom('click_periods')
  expect(await periods.select('subject_id').distinct().execute()).toEqual([{ subject_id: ann.id }])
})

test('more links and periods than one page of rows holds are each counted once', async ({ server }) => {
  const { ann, overall } = await withLink(server, { tags: ['many'] })
  const rows = await addLinks(server, ann, Array(210).fill({ tags: '["many"]' }))
  const quarters = Array.from({ length: 320 }, (_, n) => ({ at: Date.parse('2025-04-01') + n * 15 * MINUTE_MS }))
  await recordClicks(server, 'sale', quarters)
  await recordClicks(
    server,
    rows.map((row) => row.short_key),
    [{ at: '2025-04-02T12:00Z' }],
  )
  const range = { from: '2025-04-01', to: '2025-04-04', time_zone: 'Asia/Tokyo' }
  for (const found of [await overall(range), await overall({ ...range, tag: 'many' })]) {
    expect(Object.values(clicked(found))).toEqual([60, 96 + 210, 96, 68])
    expect([found.clicks, found.links.length, found.links[0].clicks]).toEqual([530, MAX_VALUES.link, 320])
  }
})

test('of a tag with too many links the newest are counted, and the report says so', async ({ server }) => {
  const { ann } = await withLink(server, { tags: ['many'] })
  server.clock.advance(MINUTE_MS)
  await shorten(ann, { custom_alias: 'newer', tags: ['many'] })
  await recordClicks(server, ['sale', 'newer'], [{}])
  const { platform } = server.app
  const links = { ...platform, clickDb: platform.sideDb('clicks'), clicks: { visitors: {} } }
  const upTo = (maxLinks) => reportOverall(links, ann, { period: '7d', time_zone: 'UTC', tag: 'many' }, maxLinks)
  expect(await upTo(1)).toMatchObject({ clicks: 1, link_limit: 1, links: [{ short_key: 'newer' }] })
  expect(await upTo(2)).toMatchObject({ clicks: 2, link_limit: null })
})

test('of very many referrers the most clicked are listed, and the rest add up', async ({ server }) => {
  const { report } = await withLink(server)
  const via = (host, times) => ({ times, headers: { referer: `https://${host}.example/` } })
  await recordClicks(server, 'sale', [via('big', 40), ...Array.from({ length: 300 }, (_, n) => via(n, 1))])
  await recordClicks(server, 'sale', [via('late', 20), via('big', 2)])
  const { items, other } = (await report()).breakdown.referrer
  expect(pairs({ items }).slice(0, 2).join(' ')).toBe('big.example,42 late.example,20')
  expect([items.length, items.reduce((sum, { clicks }) => sum + clicks, other)]).toEqual([MAX_VALUES.referrer, 362])
})

test('each A/B target has the clicks of the people sent to it, also once it is removed', async () => {
  const server = await startTestServer(BEHIND_PROXY)
  const [a, b, c] = ['a', 'b', 'c'].map((name) => ({ url: `https://${name}.example/`, weight: 50 }))
  const { ann, link, report } = await withLink(server, { variants: [a, b] })
  const sent = { [a.url]: 0, [b.url]: 0 }
  for (let n = 0; n < 40; n++) sent[await follow(server, 'sale', from(`192.0.2.${n}`))]++
  await follow(server, 'sale', TWITTERBOT)
  await server.flushClicks()
  const [ofA, ofB] = link.variants.map((variant) => ({ ...variant, clicks: sent[variant.url] }))
  expect((await report()).variants).toEqual([ofA, ofB])
  expectStatus(await ann.patch('/links/sale', { variants: [link.variants[0], c] }), 200)
  expect((await report()).variants).toMatchObject([ofA, { ...c, clicks: 0 }, { ...ofB, url: null, weight: 0 }])
})

test('imported clicks are in click_count, and apart from the dated ones in a report', async ({ server }) => {
  const { ann, overall } = await withLink(server)
  const imported = await importLinks(server, ann, 'short link,url,tags,clicks\nold,https://example.org/,old,1000')
  await recordClicks(server, 'old', [{ times: 2 }, { at: Date.now() - 400 * DAY_MS }, { headers: TWITTERBOT }])
  expect((await ann.get('/stats/old')).body.click_count).toBe(1003)
  expect((await ann.get('/stats/old/report')).body).toMatchObject({ clicks: 2, imported_clicks: 1000 })
  expect(await overall()).toMatchObject({ clicks: 2, imported_clicks: 1000 })
  expect(await overall({ tag: 'old', period: 'all' })).toMatchObject({ clicks: 3, imported_clicks: 1000 })
  await undoImport(server, ann, imported)
  expect(await overall()).toMatchObject({ imported_clicks: 0 })
})

test('one key on two domains has two reports, and a colleague reads only that of the shared one', async ({
  server,
}) => {
  const { ann, report, overall } = await withLink(server)
  const admin = await server.signUp('root', 'admin')
  const ben = await server.signUp('ben')
  await share(ann, await addVerifiedDomain(ann, admin), ben)
  await shorten(ann, { custom_alias: 'sale', domain: HOST })
  await Promise.all([follow(server, 'sale'), followOn(server, HOST, 'sale'), followOn(server, HOST, 'sale')])
  await server.flushClicks()
  expect((await report()).clicks).toBe(1)
  expect((await overall()).links).toMatchObject([{ domain: HOST, clicks: 2 }, { clicks: 1 }])
  expect((await ben.get(`/stats/sale/report?domain=${HOST}`)).body.clicks).toBe(2)
  expect((await ben.get('/stats/sale/report')).status).toBe(404)
})

test('a bad range is refused, naming the field', async ({ server }) => {
  const { ann } = await withLink(server)
  for (const [query, field] of [
    ['time_zone=Mars/Olympus', 'time_zone'],
    ['time_zone=%2B05:07', 'time_zone'],
    ['period=week', 'period'],
    ['from=2025-02-30', 'from'],
    ['from=0001-01-01', 'from'],
    ['to=2025-01-01', 'from'],
    ['from=2025-01-02&to=2025-01-01', 'from'],
    ['from=2000-01-01&to=2199-12-31', 'from'],
    ['period=90d&interval=hour', 'interval'],
  ]) {
    for (const path of ['/stats/sale/report', '/link-stats.csv']) {
      expect(await ann.get(`${path}?${query}`), query).toMatchObject({ status: 422, body: { errors: [{ field }] } })
    }
  }
})
