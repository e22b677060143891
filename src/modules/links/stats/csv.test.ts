import { parse } from 'csv-parse/sync'
import { expect } from 'vitest'
import { recordClicks } from '../../../../test/harness/clicks.ts'
import { expectStatus } from '../../../../test/harness/client.ts'
import { BROWSER, follow, setColumns, shorten } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { BEHIND_PROXY, from, TWITTERBOT } from '../../../../test/harness/visits.ts'
import { MINUTE_MS, monthStart } from '../../../platform/clock.ts'

async function withLink(server, fields) {
  const ann = await server.signUp('ann')
  const link = await shorten(ann, { custom_alias: 'sale', ...fields })
  const text = async (path) => expectStatus(await ann.get(path), 200)
  return {
    ann,
    link,
    lines: async (path) => (await text(path)).trimEnd().split('\r\n'),
    records: async (path) => parse(await text(path), { columns: true }),
  }
}

test('each table of a report downloads as CSV', async ({ server }) => {
  const variants = ['a', 'b'].map((name) => ({ url: `https://${name}.example/`, weight: 50 }))
  const { ann, link, lines } = await withLink(server, { variants, tags: ['春'], title: '=1+1' })
  const [a, b] = link.variants
  const at = '2025-04-01T16:00Z'
  await recordClicks(server, 'sale', [
    { at, times: 2, variant: a.id, headers: { referer: 'https://news.example/' } },
    { at, variant: b.id },
    { at, headers: TWITTERBOT },
  ])
  const range = 'from=2025-04-01&to=2025-04-02&interval=day&time_zone=Asia/Tokyo'
  const ofLink = (by) => lines(`/stats/sale/report.csv?${range}&by=${by}`)
  const ofTag = (by) => lines(`/link-stats.csv?${range}&by=${by}&tag=春`)
  for (const table of [ofLink, ofTag]) {
    expect(await table('time')).toEqual(['day,clicks,visitors,bots', '2025-04-01,0,0,0', '2025-04-02,3,1,1'])
    expect(await table('referrer')).toEqual(['referrer,clicks', 'news.example,2', '(direct),1'])
    expect(await table('country')).toEqual(['country,clicks', '(unknown),3'])
    expect(await table('device')).toEqual(['device,clicks', 'desktop,3'])
    expect(await table('system')).toEqual(['system,clicks', 'Linux,3'])
    expect(await table('browser')).toEqual(['browser,clicks', 'Firefox,3'])
    expect(await table('bot')).toEqual(['bot,clicks', 'Twitterbot,1'])
  }
  expect(await ofLink('variant')).toEqual(['id,url,weight,clicks', `${a.id},${a.url},50,2`, `${b.id},${b.url},50,1`])
  expect(await ofTag('link')).toEqual(['short_url,title,clicks', `${link.short_url},'=1+1,3`])
  const { headers } = await ann.get('/link-stats.csv?tag=春')
  expect(decodeURIComponent(headers.get('content-disposition'))).toBe("attachment; filename*=UTF-8''春-by-time.csv")

  await setColumns(server, 'sale', { imported_clicks: 70 })
  expect((await ofLink('time')).slice(-2)).toEqual(['2025-04-02,3,1,1,', '(imported),,,,70'])
})

test("a link's raw clicks are its own, with no address, and a visitor's text stays text", async () => {
  const server = await startTestServer(BEHIND_PROXY)
  const { ann, records } = await withLink(server)
  await shorten(ann, { custom_alias: 'other' })
  await follow(server, 'sale', from('192.0.2.7', { ...BROWSER, 'x-country': 'jp', referer: 'https://news.example/a' }))
  await follow(server, 'other')
  await server.flushClicks()
  await follow(server, 'sale', { 'user-agent': '=SUM(1,2) bot' })
  await server.flushClicks()
  expect(await records('/stats/sale/clicks.csv')).toEqual([
    {
      time: expect.stringMatching(/^20.*Z$/),
      bot: '',
      country: 'JP',
      device: 'desktop',
      system: 'Linux',
      browser: 'Firefox',
      referrer: 'news.example',
      variant: '',
      agent: BROWSER['user-agent'],
      address: '',
    },
    expect.objectContaining({ bot: 'bot', agent: "'=SUM(1,2) bot" }),
  ])
})

test('addresses are kept when the operator asks, and only a trusted proxy is believed', async () => {
  const server = await startTestServer({ ...BEHIND_PROXY, TOKIBA_LINKS_KEEP_ADDRESSES: 'on' })
  const { records } = await withLink(server)
  const visit = () => follow(server, 'sale', from('198.51.100.1, 192.0.2.7', { ...BROWSER, 'x-country': 'JP' }))
  await visit()
  await server.restart({ TOKIBA_TRUST_PROXY: '192.0.2.0/24' })
  await visit()
  await server.flushClicks()
  expect(await records('/stats/sale/clicks.csv')).toMatchObject([
    { address: '192.0.2.7', country: 'JP' },
    { address: '127.0.0.1', country: '' },
  ])
})

test('raw clicks go a whole month at a time, and the statistics stay', async () => {
  const server = await startTestServer({ TOKIBA_LINKS_RAW_CLICK_MONTHS: '1' })
  // To the middle of a month, so that none ends during the test.
  server.clock.advance(monthStart(Date.now(), -1) + 20_000 * MINUTE_MS - Date.now())
  const { ann, records } = await withLink(server)
  const starts = [0, 1, 2].map((before) => monthStart(server.clock.now(), before))
  const [current, last, dropped] = starts.map((timeMs) => new Date(timeMs).toISOString().slice(0, 7))
  await recordClicks(server, 'sale', [
    { at: starts[1] - 1 },
    { at: starts[1], times: 1200 },
    { at: starts[0], times: 3 },
  ])
  server.clock.advance(11 * MINUTE_MS)
  await server.drain()
  const batches = server.app.platform.sideDb('clicks').primary.selectFrom('click_batches').select('quarter_at')
  await expect
    .poll(() => batches.orderBy('quarter_at').execute())
    .toEqual([{ quarter_at: starts[1] }, { quarter_at: starts[0] }])

  expect((await ann.get('/stats/sale/report?period=all')).body).toMatchObject({
    clicks: 1204,
    raw_months: [current, last],
  })
  expect(await records(`/stats/sale/clicks.csv?month=${last}`)).toHaveLength(1200)
  expect(await records(`/stats/sale/clicks.csv?month=${current}`)).toHaveLength(3)
  expect(await records('/stats/sale/clicks.csv')).toHaveLength(1203)
  for (const month of [dropped, '2030-13']) {
    expect(await ann.get(`/stats/sale/clicks.csv?month=${month}`)).toMatchObject({
      status: 422,
      body: { errors: [{ field: 'month' }] },
    })
  }
})
