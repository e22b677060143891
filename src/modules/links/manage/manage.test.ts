import { expect } from 'vitest'
import { follow, keysListed, setColumns, shorten, storedLink, TARGET, UNHEARD } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { DAY_MS, MINUTE_MS } from '../../../platform/clock.ts'
import { passwordMatches } from '../../accounts/index.ts'
import { eraseLinks } from './write.ts'

test('an edit changes only what it names, and never encodes the target again', async ({ server }) => {
  const ann = await server.signUp('ann')
  const url = 'https://example.com/a%20b'
  const { is_reused: _, ...link } = await shorten(ann, {
    url,
    custom_alias: 'sale',
    forward_query: true,
    expires_in_days: 3,
  })
  expect((await ann.patch('/links/sale', { title: '<b>🎉</b>' })).body).toEqual({ ...link, title: '<b>🎉</b>' })
  expect((await ann.patch('/links/sale', { url, title: null })).body).toEqual(link)
  expect((await ann.patch('/links/sale', {})).body).toEqual(link)
  expect(await follow(server, 'sale')).toBe(url)
})

test('an edit is checked like a new link, and a refused one changes nothing', async ({ server }) => {
  const ann = await server.signUp('ann')
  const { is_reused: _, ...link } = await shorten(ann, { custom_alias: 'sale' })
  const statusOf = async (change) => (await ann.patch('/links/sale', { title: 'new', ...change })).status
  expect(await statusOf({ url: 'javascript:alert(1)' })).toBe(400)
  expect(await statusOf({ url: link.short_url })).toBe(400)
  expect(await statusOf({ url: 'nowhere' })).toBe(422)
  expect(await statusOf({ expires_at: '2020-01-01T00:00:00Z' })).toBe(422)
  expect((await ann.get('/stats/sale')).body).toEqual({ ...link, click_count: 0, bot_count: 0, last_clicked_at: null })
})

test('each change reaches the very next visitor, although the link was cached', async ({ server }) => {
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'sale' })
  expect(await follow(server, 'sale')).toBe(TARGET)
  for (const [change, status, expected] of [
    [{ url: 'https://example.net/' }, 'active', 'https://example.net/'],
    [{ forward_query: true }, 'active', 'https://example.net/?x=1'],
    [{ is_active: false }, 'disabled', 410],
    [{ is_active: true }, 'active', 'https://example.net/?x=1'],
  ]) {
    expect((await ann.patch('/links/sale', change)).body.status).toBe(status)
    expect(await follow(server, 'sale?x=1')).toBe(expected)
  }
})

test('an expired link keeps its key, and works again when its expiry is lifted', async ({ server }) => {
  await shorten(await server.signUp('ann'), { custom_alias: 'sale', expires_in_days: 1 })
  server.clock.advance(DAY_MS)
  const ann = await server.logIn('ann')
  expect(await follow(server, 'sale')).toBe(410)
  expect((await ann.post('/shorten', { url: TARGET, custom_alias: 'sale' })).status).toBe(409)
  expect((await ann.patch('/links/sale', { title: 'Sale' })).body.status).toBe('expired')
  expect((await ann.patch('/links/sale', { expires_at: null })).body.status).toBe('active')
  expect(await follow(server, 'sale')).toBe(TARGET)
})

test('a deleted link is gone for good, and nobody gets its key', async ({ server }) => {
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'sale', title: 'Private' })
  expect(await follow(server, 'sale')).toBe(TARGET)
  expect((await ann.delete('/links/sale')).status).toBe(204)
  expect(await follow(server, 'sale')).toBe(410)
  expect((await ann.get('/stats/sale')).status).toBe(404)
  expect((await ann.patch('/links/sale', { is_active: true, url: TARGET })).status).toBe(404)
  expect((await ann.delete('/links/sale')).status).toBe(404)
  expect((await ann.get('/links')).body.items).toEqual([])
  expect((await ann.post('/shorten', { url: TARGET, custom_alias: 'sale' })).status).toBe(409)
  const rows = await server.app.platform.db.primary.selectFrom('links').select(['target', 'title']).execute()
  expect(rows).toEqual([{ target: '', title: '' }])
})

test('links follow the server to a new public URL, and only its host is a domain', async () => {
  const server = await startTestServer({ TOKIBA_PUBLIC_URL: 'https://old.example.org' })
  await shorten(await server.signUp('ann'), { custom_alias: 'sale', domain: 'OLD.example.org' })
  await server.restart({ TOKIBA_PUBLIC_URL: 'https://new.example.org' })
  const ann = await server.logIn('ann')
  expect(await follow(server, 'sale')).toBe(TARGET)
  const { body } = await ann.get('/stats/sale?domain=new.example.org')
  expect(body).toMatchObject({ short_url: 'https://new.example.org/sale', domain: 'new.example.org' })
  const elsewhere = '/sale?domain=old.example.org'
  for (const reply of [
    await ann.get(`/stats${elsewhere}`),
    await ann.patch(`/links${elsewhere}`, { is_active: false }),
    await ann.delete(`/links${elsewhere}`),
  ]) {
    expect(reply.body).toMatchObject({ status: 422, errors: [{ field: 'domain', code: 'unknown_domain' }] })
  }
})

test('every field is stored at creation, and can be cleared again', async ({ server }) => {
  const ann = await server.signUp('ann')
  const { is_reused: _, ...plain } = await shorten(ann)
  const asGiven = { is_active: false, forward_query: true, count_clicks: false, force_preview: true, max_clicks: 5 }
  await shorten(ann, {
    ...asGiven,
    custom_alias: 'full',
    title: ' Two\r\nlines ',
    tags: [' a ', 'か\u3099', 'a'],
    password: 'open sesame',
    starts_at: '2130-01-01T09:00:00+09:00',
    variants: [{ id: 'a', url: ' https://例え.jp', weight: 2 }],
    rules: [{ url: 'https://example.net', languages: ['pt-BR'], countries: ['br'] }],
  })
  expect((await ann.get('/links/full')).body).toMatchObject({
    ...asGiven,
    title: 'Two lines',
    tags: ['a', 'が'],
    has_password: true,
    starts_at: '2130-01-01T00:00:00.000Z',
    variants: [{ id: 'a', url: 'https://xn--r8jz45g.jp/', weight: 2 }],
    rules: [{ url: 'https://example.net/', devices: [], languages: ['pt-br'], countries: ['BR'] }],
  })
  const { password_hash } = await storedLink(server, 'full')
  expect([password_hash.split('$')[1], await passwordMatches(password_hash, 'open sesame')]).toEqual(['argon2id', true])
  expect(JSON.stringify((await ann.get('/links')).body)).not.toMatch(/argon2|sesame/)
  expect((await ann.patch('/links/full', { title: 'x' })).body.has_password).toBe(true)

  const { body } = await ann.patch('/links/full', { ...plain, password: null })
  expect(body).toEqual({ ...plain, short_key: 'full', short_url: `${server.url}/full`, created_at: body.created_at })
})

test('a variant keeps its id, and with it its results, when it is sent back by id or by URL', async ({ server }) => {
  const ann = await server.signUp('ann')
  const [a, b, c] = ['a', 'b', 'c'].map((name) => ({ url: `${TARGET}/${name}`, weight: 1 }))
  const [idA, idB] = (await shorten(ann, { custom_alias: 'sale', variants: [a, b] })).variants.map(({ id }) => id)
  const { variants } = (await ann.patch('/links/sale', { variants: [b, a, { ...c, id: idA }, b] })).body
  expect([variants[0].id, variants[2].id, new Set(variants.map(({ id }) => id)).size]).toEqual([idB, idA, 4])
})

test('an edit cannot cross the start and the expiry, and may repeat an expiry that has passed', async ({ server }) => {
  const { expires_at } = await shorten(await server.signUp('ann'), { custom_alias: 'sale', expires_in_days: 1 })
  server.clock.advance(2 * DAY_MS)
  const ann = await server.logIn('ann')
  expect((await ann.patch('/links/sale', { title: 'Sale', expires_at })).body.status).toBe('expired')
  const starts_at = '2130-01-01T00:00:00Z'
  expect((await ann.patch('/links/sale', { starts_at })).body.errors[0].field).toBe('starts_at')
  expect((await ann.patch('/links/sale', { starts_at, expires_at: null })).body.status).toBe('scheduled')
  expect((await ann.patch('/links/sale', { expires_in_days: 1 })).body.errors[0].field).toBe('expires_at')
})

test('its owner cannot revive a link that was taken down, nor free its key', async ({ server }) => {
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'sale' })
  await setColumns(server, 'sale', { taken_down_at: 1 })
  expect((await ann.patch('/links/sale', { is_active: true, url: TARGET })).body.code).toBe('link_taken_down')
  const { items } = (await ann.patch('/links', { links: [{ short_key: 'sale' }], is_active: true })).body
  expect(items[0].error.code).toBe('link_taken_down')
  expect((await shorten(ann, { reuse_existing: true })).is_reused).toBe(false)
  const row = await storedLink(server, 'sale')
  expect(await server.app.platform.db.transaction((tx) => eraseLinks(UNHEARD, tx, [row]))).toEqual([])
  expect((await ann.get('/links/sale')).body.status).toBe('taken_down')
  expect((await ann.delete('/links/sale')).status).toBe(204)
  expect((await ann.post('/shorten', { url: TARGET, custom_alias: 'sale' })).status).toBe(409)
})

test('a set time after its expiry a link loses its data and its clicks, and keeps its key', async () => {
  const server = await startTestServer({ TOKIBA_LINKS_KEEP_EXPIRED_DAYS: '10' })
  let ann = await server.signUp('ann')
  const variants = [{ url: TARGET, weight: 1 }]
  await shorten(ann, { custom_alias: 'gone', expires_in_days: 1, title: 'Private', tags: ['old'], variants })
  await shorten(ann, { custom_alias: 'kept', expires_in_days: 3 })
  await shorten(ann, { custom_alias: 'ever' })
  for (const key of ['gone', 'kept']) await follow(server, key)
  await server.flushClicks()
  for (const stepMs of [12 * DAY_MS, MINUTE_MS]) {
    await server.drain()
    server.clock.advance(stepMs)
  }
  await server.drain()
  ann = await server.logIn('ann')
  expect([await keysListed(ann), (await ann.get('/link-tags')).body.items]).toEqual([['ever', 'kept'], []])
  expect(await storedLink(server, 'gone')).toMatchObject({ target: '', title: '', tags: '[]', variants: '[]' })
  const totals = await server.app.platform.sideDb('clicks').primary.selectFrom('click_totals').selectAll().execute()
  expect(totals.map((total) => total.short_key)).toEqual(['kept'])
  expect(await follow(server, 'gone')).toBe(410)
  expect((await ann.post('/shorten', { url: TARGET, custom_alias: 'gone' })).status).toBe(409)
})
