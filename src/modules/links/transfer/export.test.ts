import { parse } from 'csv-parse/sync'
import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { importLinks, linksByKey, numberedCsv } from '../../../../test/harness/imports.ts'
import { follow, shorten, storedLink, TARGET } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { DAY_MS } from '../../../platform/clock.ts'

const FORMULAS = ['=HYPERLINK("https://example.org/")', '+1', '-2+3', '@SUM(A1)', "'=1"]

const download = async (person, query) => expectStatus(await person.get(`/link-export?${query}`), 200)
const readCsv = (text) => parse(text, { columns: true, bom: true })

/** Every column but those that name a row on one installation. */
async function portable(server, key) {
  const { id, owner_id, import_id, imported_clicks, ...columns } = await storedLink(server, key)
  return { ...columns, variants: JSON.parse(columns.variants), rules: JSON.parse(columns.rules) }
}

test.for(['csv', 'json'])('a %s export imports back equal on another server', async (format, { server }) => {
  const ann = await server.signUp('ann')
  expectStatus(await ann.post('/link-domains', { host: 'go.example.com' }), 201)
  const made = [
    await shorten(ann, {
      custom_alias: '勉強会場',
      url: 'https://example.org/a%20b?flag&x=1,2#top',
      title: '🎉 "Quoted", and; more',
      tags: ['[a]', 'b;c', '=d'],
      starts_at: new Date(server.clock.now() + DAY_MS).toISOString(),
      expires_in_days: 30,
      password: 'open sesame',
      forward_query: true,
      force_preview: true,
      count_clicks: false,
      variants: [1, 3].map((weight) => ({ url: `${TARGET}/${weight}`, weight })),
      rules: [{ devices: ['ios'], languages: ['ja'], countries: ['JP'], url: `${TARGET}/ios` }],
    }),
    await shorten(ann, { custom_alias: '0012', max_clicks: 5, tags: ['one', 'two words'] }),
    await shorten(ann, { custom_alias: '-off', is_active: false }),
  ]
  for (const title of FORMULAS) made.push(await shorten(ann, { title }))
  await shorten(ann, { domain: 'go.example.com', custom_alias: 'branded' })
  await follow(server, '0012')
  await server.flushClicks()
  const file = await download(ann, `format=${format}`)
  expect((await importLinks(server, ann, file)).counts).toEqual({ imported: 0, changed: 0, present: 9, skipped: 0 })

  const other = await startTestServer()
  const ben = await other.signUp('ben')
  const { counts } = await importLinks(other, ben, file, { domains: { 'go.example.com': { action: 'register' } } })
  expect(counts).toEqual({ imported: 9, changed: 0, present: 0, skipped: 0 })
  for (const { short_key } of made) expect(await portable(other, short_key)).toEqual(await portable(server, short_key))
  const [before, after] = [await linksByKey(ann), await linksByKey(ben)]
  expect(after.branded).toEqual(before.branded)
  expect(after['0012']).toMatchObject({ click_count: 1, used_clicks: 1 })
})

test('a title that looks like a formula stays text in a spreadsheet', async ({ server }) => {
  const ann = await server.signUp('ann')
  for (const title of FORMULAS) await shorten(ann, { title })
  const titles = readCsv(await download(ann, 'format=csv')).map(({ title }) => title)
  expect(titles.toSorted()).toEqual(FORMULAS.map((title) => `'${title}`).toSorted())
})

test('an export holds every link that passes the filter, and may be empty', async ({ server }) => {
  const ann = await server.signUp('ann')
  expect(await download(ann, 'format=json')).toEqual({ links: [] })
  await importLinks(server, ann, numberedCsv(230))
  await shorten(ann, { custom_alias: 'tagged', tags: ['sale'] })
  expect((await download(ann, 'format=json')).links).toHaveLength(231)
  expect(readCsv(await download(ann, 'tag=sale'))).toMatchObject([{ short_key: 'tagged' }])
})

test("a colleague's export has no password hash but their own", async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann', 'admin'), await server.signUp('ben')]
  const { id, host: domain } = expectStatus(await ann.post('/link-domains', { host: 'go.example.com' }), 201)
  expectStatus(await ann.patch(`/admin/link-domains/${id}`, { is_verified: true }), 200)
  await ann.put(`/link-domains/${id}/colleagues/ben`)
  await shorten(ann, { domain, password: 'open sesame' })
  const { links } = await download(ben, `format=json&domain=${domain}`)
  expect(links).toMatchObject([{ has_password: true, password_hash: null }])
})
