import { expect, onTestFinished, vi } from 'vitest'
import { BROWSER, follow, shorten, TARGET } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { postForm, stopClockAt, TWITTERBOT } from '../../../../test/harness/visits.ts'
import { withForwardedQuery } from './forward-query.ts'

test('a redirect is never cached, restricts nothing for the target, and logs nothing', async ({ server }) => {
  await shorten(await server.signUp('ann'), { custom_alias: 'sale' })
  const linesBefore = server.logs.length
  const { status, headers } = await server.guest.get('//sale', { authorization: 'Bearer not-a-token' })
  expect([status, headers.get('location'), headers.get('cache-control')]).toEqual([302, TARGET, 'no-store'])
  expect([headers.get('referrer-policy'), headers.get('cross-origin-resource-policy')]).toEqual([null, null])
  await follow(server, 'sale')
  expect(server.logs.slice(linesBefore)).toEqual([])
})

test('a link is answered alike before and after it is cached', async ({ server }) => {
  const ann = await server.signUp('ann')
  const links = [
    [{ custom_alias: '勉強会場', forward_query: true }, 302],
    [{ count_clicks: false }, 301],
    [{ password: 'open sesame' }, 401],
    [{ force_preview: true }, 200],
  ]
  for (const [fields, status] of links) {
    const { short_key } = await shorten(ann, fields)
    const visit = async () => {
      const { status, headers } = await server.guest.get(`//${encodeURIComponent(short_key)}?x=1`, BROWSER)
      return [status, headers.get('location'), headers.get('cache-control'), [...headers.keys()]]
    }
    const first = await visit()
    expect(first[0]).toBe(status)
    expect(await visit()).toEqual(first)
  }
})

test("a visitor's query is joined to the target's only when the link asks for it", async ({ server }) => {
  const ann = await server.signUp('ann')
  const url = 'https://example.com/?flag#top'
  await shorten(ann, { url, custom_alias: 'with', forward_query: true })
  await shorten(ann, { url, custom_alias: 'without' })
  expect(await follow(server, 'with?x=1')).toBe('https://example.com/?flag&x=1#top')
  expect(await follow(server, 'with')).toBe(url)
  expect(await follow(server, 'without?x=1')).toBe(url)
})

test.for([
  ['https://e.org/', '/k?a=b+c%20d&a', 'https://e.org/?a=b+c%20d&a'],
  ['https://e.org/?', '/k?x', 'https://e.org/?x'],
  ['https://e.org/?a&', '/k?x', 'https://e.org/?a&x'],
  ['https://e.org/?q=why?', '/k?x', 'https://e.org/?q=why?&x'],
  ['https://e.org/#/route?a', '/k?x', 'https://e.org/?x#/route?a'],
  ['https://e.org/#top', '/k?x#other', 'https://e.org/?x#top'],
  ['https://e.org/', '/k?', 'https://e.org/'],
  ['https://e.org/', '/k?q=\xe3\x81\x82\t', 'https://e.org/?q=%E3%81%82%09'],
])('%s visited as %j leads to %s', ([target, requestUrl, expected]) => {
  expect(withForwardedQuery(target, requestUrl)).toBe(expected)
})

test('a mark that stuck to the end is dropped, unless the exact key exists', async ({ server }) => {
  await shorten(await server.signUp('ann'), { custom_alias: 'promo' })
  const { db, newId } = server.app.platform
  const promo = await db.primary.selectFrom('links').selectAll().executeTakeFirst()
  const withMark = { ...promo, id: newId(), short_key: 'promo!', target: 'https://example.net/' }
  await db.transaction((tx) => tx.insertInto('links').values(withMark).execute())
  for (const path of ['promo/', 'promo.', 'promo)', 'promo).', 'promo。']) {
    expect(await follow(server, path), path).toBe(TARGET)
  }
  expect(await follow(server, 'promo!')).toBe('https://example.net/')
  for (const path of ['Promo', 'promo/more', 'promo%00', ')', 'a'.repeat(3000)]) {
    expect(await follow(server, path), path).toBe(404)
  }
})

test('a link starts and ends at the very millisecond, given in any zone, although cached', async ({ server }) => {
  vi.stubEnv('TZ', 'America/Los_Angeles')
  onTestFinished(() => vi.unstubAllEnvs())
  expect(new Date('2130-01-01T00:00:00Z').getHours()).toBe(16)
  const times = { starts_at: '2129-12-31T18:59:58-05:00', expires_at: '2130-01-01T09:00:00+09:00' }
  const link = await shorten(await server.signUp('ann'), { custom_alias: 'sale', ...times })
  expect(link.expires_at).toBe('2130-01-01T00:00:00.000Z')
  for (const [time, expected, preview] of [
    ['2129-12-31T23:59:57.999Z', 404, 404],
    ['2129-12-31T23:59:58.000Z', TARGET, 200],
    ['2129-12-31T23:59:59.999Z', TARGET, 200],
    ['2130-01-01T00:00:00.000Z', 410, 410],
  ]) {
    stopClockAt(server, time)
    const twice = async (path) => [await follow(server, path), await follow(server, path)]
    expect([await twice('sale'), await twice('sale+')], time).toEqual([
      [expected, expected],
      [preview, preview],
    ])
  }
})

test('a target is sent as it was stored, also after an edit', async ({ server }) => {
  const ann = await server.signUp('ann')
  await shorten(ann, { url: 'https://example.com/a%20b', custom_alias: '勉強会場' })
  const key = encodeURIComponent('勉強会場')
  expect((await ann.patch(`/links/${key}`, { title: 'Room' })).status).toBe(200)
  expect(await follow(server, key)).toBe('https://example.com/a%20b')
})

test('a bot, three HEADs and a prefetch are five redirects and no click', async ({ server }) => {
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'sale' })
  const head = () => server.guest.request('HEAD', '//sale', undefined, BROWSER)
  const get = (headers) => server.guest.get('//sale', headers)
  const replies = await Promise.all([
    get(TWITTERBOT),
    head(),
    head(),
    head(),
    get({ ...BROWSER, 'sec-purpose': 'prefetch' }),
  ])
  expect(replies.map(({ status, headers }) => [status, headers.get('location')])).toEqual(Array(5).fill([302, TARGET]))
  await server.flushClicks()
  expect((await ann.get('/stats/sale')).body).toMatchObject({ click_count: 0, bot_count: 5 })
})

test("forms are taken at links only, and the server's other paths answer as before", async ({ server }) => {
  for (const path of ['', 'api/v1/nothing', 'app/links', 'healthz']) {
    expect(JSON.parse((await postForm(server, path)).body).code, path).toBe('not_found')
  }
  expect((await postForm(server, 'api/v1/auth/login', { username: 'ann' })).status).toBe(415)
  expect((await postForm(server, 'sale', { password: 'x'.repeat(40_000) })).status).toBe(413)
})

test('a key that was just asked for in vain works as soon as it is made', async ({ server }) => {
  const ann = await server.signUp('ann')
  expect(await follow(server, 'sale')).toBe(404)
  await shorten(ann, { custom_alias: 'sale' })
  expect(await follow(server, 'sale')).toBe(TARGET)
})

test('a dead end is a page in the language of a browser, and problem details for a program', async ({ server }) => {
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'sale' })
  await ann.patch('/links/sale', { is_active: false })
  expect((await server.guest.get('//sale')).body).toMatchObject({ status: 410, code: 'link_gone' })
  expect((await server.guest.get('//nothing')).body).toMatchObject({ status: 404, code: 'link_not_found' })
  for (const [path, languages, status, heading] of [
    ['//sale', 'fr', 410, 'This link has been withdrawn'],
    ['//sale', 'fr,ja-JP;q=0.8,en;q=0.5', 410, 'このリンクは無効になりました'],
    ['//<script>', 'ja;q=0.5, EN', 404, 'This link does not exist'],
  ]) {
    const reply = await server.guest.get(path, { ...BROWSER, 'accept-language': languages })
    expect([reply.status, reply.headers.get('cache-control')]).toEqual([status, 'no-store'])
    expect(reply.body).toContain(`<h1>${heading}</h1>`)
    expect(reply.body).not.toMatch(/script|example\.org/)
  }
})

test('a link that was taken down says so, and offers nothing more', async ({ server }) => {
  await shorten(await server.signUp('ann'), { custom_alias: 'sale' })
  const { db } = server.app.platform
  const row = await db.primary.selectFrom('links').selectAll().executeTakeFirst()
  const takenDown = { ...row, id: server.app.platform.newId(), short_key: 'fraud', taken_down_at: 1 }
  await db.transaction((tx) => tx.insertInto('links').values(takenDown).execute())
  const get = (path) => server.guest.get(path, BROWSER)
  for (const reply of [await get('//fraud'), await get('//fraud+'), await postForm(server, 'fraud')]) {
    expect([reply.status, /<h1>(.*)<\/h1>/.exec(reply.body)[1]]).toEqual([410, 'This link has been taken down'])
    expect(reply.body).not.toContain('example.org')
  }
})

test('the metrics say how visits ended, and that a new link is in the shared cache', async ({ server }) => {
  const admin = await server.signUp('ann', 'admin')
  await shorten(admin, { custom_alias: 'sale' })
  stopClockAt(server, server.clock.now())
  await server.drain()
  for (const path of ['sale', 'sale', 'sale', 'nothing']) await follow(server, path)
  await server.flushClicks()
  const metrics = await server.metrics(admin)
  expect(metrics).toMatchObject({
    'tokiba_link_visits_total{outcome="redirected"}': 3,
    'tokiba_link_visits_total{outcome="unknown"}': 1,
    'tokiba_link_lookups_total{layer="process"}': 3 - server.apps.length,
    'tokiba_link_lookups_total{layer="shared"}': server.apps.length,
    'tokiba_link_lookups_total{layer="database"}': 1,
    'tokiba_link_clicks_total{fate="stored"}': 3,
    tokiba_link_clicks_waiting: 0,
  })
  // Summed over the instances. Of two, only one has had the miss.
  expect(metrics['tokiba_link_cache_hit_ratio{layer="shared"}']).toBe(server.apps.length - 0.5)
})

test('while the module is off its paths are 404, and its links wait', async () => {
  const server = await startTestServer({ TOKIBA_MODULES: 'links' })
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'sale' })
  await server.restart({ TOKIBA_MODULES: 'feed' })
  expect([await follow(server, 'sale'), (await ann.get('/links')).status]).toEqual([404, 404])
  await server.restart({ TOKIBA_MODULES: 'links' })
  expect(await follow(server, 'sale')).toBe(TARGET)
})
