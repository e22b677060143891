import { expect } from 'vitest'
import { BROWSER, follow, shorten, TARGET } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { withForwardedQuery } from './decision.ts'

test('a redirect is never cached, restricts nothing for the target, and logs nothing', async ({ server }) => {
  await shorten(await server.signUp('ann'), { custom_alias: 'sale' })
  const linesBefore = server.logs.length
  const { status, headers } = await server.guest.get('//sale', { authorization: 'Bearer not-a-token' })
  expect([status, headers.get('location'), headers.get('cache-control')]).toEqual([302, TARGET, 'no-store'])
  expect([headers.get('referrer-policy'), headers.get('cross-origin-resource-policy')]).toEqual([null, null])
  await follow(server, 'sale')
  expect(server.logs.slice(linesBefore)).toEqual([])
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

test('a link given an expiry in another zone ends at that very millisecond, although cached', async ({ server }) => {
  const ann = await server.signUp('ann')
  const setTime = (time) => (server.clock.now = () => Date.parse(time))
  const link = await shorten(ann, { custom_alias: 'sale', expires_at: '2130-01-01T09:00:00+09:00' })
  expect(link.expires_at).toBe('2130-01-01T00:00:00.000Z')
  setTime('2129-12-31T23:59:59.999Z')
  expect(await follow(server, 'sale')).toBe(TARGET)
  setTime('2130-01-01T00:00:00.000Z')
  expect(await follow(server, 'sale')).toBe(410)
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

test('the metrics say how visits ended and which layer answered', async ({ server }) => {
  const admin = await server.signUp('ann', 'admin')
  await shorten(admin, { custom_alias: 'sale' })
  server.clock.now = (
    (nowMs) => () =>
      nowMs
  )(server.clock.now())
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
