import fc from 'fast-check'
import { expect } from 'vitest'
import { addLinks, keysListed, setColumns, shorten, UNHEARD } from '../../../../test/harness/links.ts'
import { test } from '../../../../test/harness/server.ts'
import { LINK_STATUSES } from '../../../contracts/links/links.ts'
import { statusOf } from '../manage/row.ts'
import { eraseLinks } from '../manage/write.ts'
import { scanLinks } from '../store.ts'
import { findLinkPage } from './walk.ts'

const keysFound = (person, q) => keysListed(person, { q })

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

test('a whole key comes first and only once, and a pasted short link finds that link alone', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  for (const custom_alias of ['old-sale', 'sale', 'sale-2', 'sale-3']) await shorten(ann, { custom_alias })
  for (const limit of [1, 2, 20]) {
    expect(await keysListed(ann, { q: 'sale', limit })).toEqual(['sale', 'sale-3', 'sale-2', 'old-sale'])
  }
  for (const q of [`${server.url}/sale`, `${server.url}/sale+`, `${new URL(server.url).host}/sale/?x=1`]) {
    expect([await keysFound(ann, q), await keysFound(ben, q)], q).toEqual([['sale'], []])
  }
  expect(await keysFound(ben, 'sale')).toEqual([])
  expect(await keysListed(ann, { q: 'sale', status: 'disabled' })).toEqual([])
  expect(await keysListed(ann, { q: `${server.url}/sale`, tag: 'other' })).toEqual([])
})

test('a search also finds tags, and the targets of variants and rules', async ({ server }) => {
  const ann = await server.signUp('ann')
  const [variants, rules] = [
    [{ url: 'https://a.example/', weight: 1 }],
    [{ url: 'https://b.example/', devices: ['ios'] }],
  ]
  await shorten(ann, { custom_alias: 'sale', tags: ['ポスター'], variants, rules })
  for (const q of ['ぽすたー', 'a.example', 'b.example']) expect(await keysFound(ann, q), q).toEqual(['sale'])
})

test('each filter by status gives exactly the links that show it', async ({ server }) => {
  const ann = await server.signUp('ann')
  const nowMs = server.clock.now()
  server.clock.now = () => nowMs
  const time = fc.constantFrom(null, null, nowMs - 1, nowMs, nowMs + 1)
  const state = fc.record({
    is_active: fc.constantFrom(0, 1, 1, 1),
    taken_down_at: fc.constantFrom(1, null, null, null, null),
    max_clicks: fc.constantFrom(null, 1, 2),
    starts_at: time,
    expires_at: time,
  })
  const rows = await addLinks(server, ann, fc.sample(state, { seed: 1, numRuns: 120 }))
  // As a visit does it, without a word to the lists.
  await server.app.platform.db.transaction((tx) => tx.updateTable('links').set({ used_clicks: 1 }).execute())
  for (const status of LINK_STATUSES) {
    const expected = rows.filter((row) => statusOf({ ...row, used_clicks: 1 }, nowMs) === status).reverse()
    expect(expected.length, status).toBeGreaterThan(4)
    expect(await keysListed(ann, { status, limit: 4 }), status).toEqual(expected.map((row) => row.short_key))
  }
})

test('filters combine, and follow each change', async ({ server }) => {
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'link1', tags: ['a', 'b'], title: 'Poster' })
  await shorten(ann, { custom_alias: 'link2', tags: ['a'] })
  await shorten(ann, { custom_alias: 'link3', title: 'Poster' })
  expect(await keysListed(ann, { tag: 'a', limit: 1 })).toEqual(['link2', 'link1'])
  expect(await keysListed(ann, { tag: 'a', q: 'poster', status: 'active', domain: new URL(server.url).host })).toEqual([
    'link1',
  ])
  await ann.patch('/links/link1', { tags: ['b'], is_active: false })
  await setColumns(server, 'link2', { taken_down_at: 1 })
  expect(await keysListed(ann, { tag: 'a', status: 'taken_down' })).toEqual(['link2'])
  expect(await keysListed(ann, { tag: 'b', status: 'disabled' })).toEqual(['link1'])
  expect((await ann.get('/links?status=broken')).body.errors[0].field).toBe('status')
})

test('a search through thousands of links misses none and repeats none', async ({ server }) => {
  const ann = await server.signUp('ann')
  const wanted = [0, 2099, 2100, 2101, 2500, 4099]
  const fields = Array.from({ length: 4100 }, (_, n) => ({ title: wanted.includes(n) ? 'needle' : 'hay' }))
  const rows = await addLinks(server, ann, fields)
  const keys = wanted.toReversed().map((n) => rows[n].short_key)
  for (const limit of [3, 100]) expect(await keysListed(ann, { q: 'needle', limit })).toEqual(keys)
  const short = await findLinkPage(
    server.app.platform,
    { listId: ann.id, text: 'needle' },
    { limit: 100, maxSlices: 1 },
  )
  expect([short.items.length, short.next_cursor]).toEqual([4, rows[2100].id])
})

test('erased links leave the lists, the tags and the scan, and their keys are free', async ({ server }) => {
  const ann = await server.signUp('ann')
  const { db } = server.app.platform
  const rows = await addLinks(
    server,
    ann,
    ['aaaa', 'bbbb', 'cccc', 'dddd'].map((short_key) => ({ short_key, tags: '["a"]' })),
  )
  await db.transaction((tx) => eraseLinks(UNHEARD, tx, [rows[1]]))
  await ann.delete('/links/cccc')
  expect(await keysListed(ann, { tag: 'a' })).toEqual(['dddd', 'aaaa'])
  expect((await ann.get('/link-tags')).body.items).toEqual([{ name: 'a', link_count: 2 }])
  expect([await scanLinks(db.primary, undefined, 1), await scanLinks(db.primary, rows[0], 5)]).toEqual([
    [rows[0]],
    [rows[3]],
  ])
  await shorten(ann, { custom_alias: 'bbbb' })
})
