import { expect } from 'vitest'
import { follow, shorten, TARGET } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { DAY_MS } from '../../../platform/clock.ts'

async function keysFound(person, q) {
  const { body } = await person.get(`/links?${new URLSearchParams({ q })}`)
  return body.items.map((link) => link.short_key)
}

test('an edit changes only what it names, and never encodes the target again', async ({ server }) => {
  const ann = await server.signUp('ann')
  const url = 'https://example.com/a%20b'
  const link = await shorten(ann, { url, custom_alias: 'sale', forward_query: true, expires_in_days: 3 })
  expect((await ann.patch('/links/sale', { title: '<b>🎉</b>' })).body).toEqual({ ...link, title: '<b>🎉</b>' })
  expect((await ann.patch('/links/sale', { url, title: null })).body).toEqual(link)
  expect((await ann.patch('/links/sale', {})).body).toEqual(link)
  expect(await follow(server, 'sale')).toBe(url)
})

test('an edit is checked like a new link, and a refused one changes nothing', async ({ server }) => {
  const ann = await server.signUp('ann')
  const link = await shorten(ann, { custom_alias: 'sale' })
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

test('the list is newest first, and a link made between pages shifts nothing', async ({ server }) => {
  const ann = await server.signUp('ann')
  for (const custom_alias of ['link1', 'link2', 'link3', 'link4']) await shorten(ann, { custom_alias })
  const first = (await ann.get('/links?limit=2')).body
  await shorten(ann)
  const second = (await ann.get(`/links?limit=2&cursor=${first.next_cursor}`)).body
  expect([...first.items, ...second.items].map((link) => link.short_key)).toEqual(['link4', 'link3', 'link2', 'link1'])
  expect(second.next_cursor).toBeNull()
  expect((await ann.get('/links?cursor=nonsense')).status).toBe(422)
})

test('a search finds the key, the title and the target, as people type them', async ({ server }) => {
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'Spring', title: '50% off' })
  await shorten(ann, { custom_alias: '勉強会場', url: 'https://例え.jp/地図?%00' })
  for (const q of ['ＳＰＲＩＮＧ', '0% OFF', 'example.org/pa', `${server.url}/Spring`]) {
    expect(await keysFound(ann, q), q).toEqual(['Spring'])
  }
  for (const q of ['勉強', '例え.jp/地図', '%E5%9C%B0', `${server.url}/${encodeURIComponent('勉強会場')}`]) {
    expect(await keysFound(ann, q), q).toEqual(['勉強会場'])
  }
  expect(await keysFound(ann, 's_ring')).toEqual([])
  await ann.patch('/links/Spring', { title: 'Autumn' })
  expect([await keysFound(ann, '50% off'), await keysFound(ann, 'autumn')]).toEqual([[], ['Spring']])
})

test('a search through thousands of links misses none and repeats none', async ({ server }) => {
  const ann = await server.signUp('ann')
  const { db, newId } = server.app.platform
  await shorten(ann)
  const model = await db.primary.selectFrom('links').selectAll().executeTakeFirst()
  const wanted = [0, 499, 500, 501, 2499, 2500, 2501, 4499]
  await db.transaction(async (tx) => {
    for (let start = 0; start < 4500; start += 500) {
      const rows = Array.from({ length: 500 }, (_, n) => ({ ...model, id: newId(), short_key: `k${start + n}` }))
      const listings = rows.map(({ id, owner_id, short_key, domain }, n) => {
        return { owner_id, link_id: id, short_key, domain, search_text: wanted.includes(start + n) ? 'needle' : 'hay' }
      })
      await tx.insertInto('links').values(rows).execute()
      await tx.insertInto('link_listings').values(listings).execute()
    }
  })
  for (const limit of [3, 100]) {
    const found = []
    for (let cursor = ''; cursor !== null; ) {
      const { body } = await ann.get(`/links?q=needle&limit=${limit}&cursor=${cursor}`)
      found.push(...body.items.map((link) => link.short_key))
      cursor = body.next_cursor
    }
    expect(found).toEqual(wanted.toReversed().map((n) => `k${n}`))
  }
})
