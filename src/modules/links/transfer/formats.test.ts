import { expect } from 'vitest'
import { importLinks, linksByKey, undoImport, upload } from '../../../../test/harness/imports.ts'
import { follow } from '../../../../test/harness/links.ts'
import { test } from '../../../../test/harness/server.ts'

const TIME = '2024-03-15T10:20:30.000Z'
const TO = 'https://example.org/a%20b?x=1'
const MOVED = { time_zone: 'Asia/Tokyo', domains: { 'old.example.com': { action: 'map' } } }

const PRODUCTS = [
  {
    preset: 'shlink',
    file: `createdAt,domain,shortCode,shortUrl,longUrl,title,tags,visits
2024-03-15T12:20:30+02:00,,sh1,https://old.example.com/sh1,${TO},Sale,a|b,12`,
    links: { sh1: { title: 'Sale', tags: ['a', 'b'], click_count: 12 } },
  },
  {
    preset: 'dub',
    file: `Short link,Destination URL,Clicks,Created at,Tags\nhttps://old.example.com/dub,${TO},"1,200",${TIME},"a, b"`,
    links: { dub: { tags: ['a', 'b'], click_count: 1200 } },
  },
  {
    preset: 'yourls',
    file: `keyword,url,title,timestamp,ip,clicks\n7,${TO},Home,2024-03-15 19:20:30,192.0.2.1,3`,
    links: { 7: { title: 'Home', click_count: 3 } },
  },
  {
    preset: 'bitly',
    file: `Link,Custom Link,Date created,Title,Destination URL,Engagements,Status
old.example.com/3xYz,old.example.com/spring,2024-03-15 10:20:30 +0000 UTC,Spring,${TO},9,Active`,
    links: { '3xYz': { title: 'Spring', click_count: 9 }, spring: { title: 'Spring', click_count: 0 } },
  },
  {
    preset: 'rebrandly',
    file: `id,createdAt,shortUrl,domain,slashtag,destination\nf00,${TIME},old.example.com/brand,old.example.com,brand,${TO}`,
    links: { brand: {} },
  },
  {
    preset: 'kutt',
    file: {
      data: [{ address: 'kutt', link: 'https://old.example.com/kutt', target: TO, created_at: TIME, visit_count: 4 }],
    },
    links: { kutt: { click_count: 4 } },
  },
  { preset: 'plain', file: `long url,url,date\n${TO},old.example.com/%E5%8B%89%E5%BC%B7,${TIME}`, links: { 勉強: {} } },
]

test("each product's file keeps its keys, dates and click totals", async ({ server }) => {
  const ann = await server.signUp('ann')
  for (const { preset, file, links } of PRODUCTS) {
    const counts = { imported: Object.keys(links).length, changed: 0, skipped: 0 }
    expect(await importLinks(server, ann, file, MOVED)).toMatchObject({ preset, state: 'done', counts })
    const stored = await linksByKey(ann)
    for (const [key, fields] of Object.entries(links)) {
      expect(stored[key], preset).toMatchObject({ created_at: TIME, ...fields })
      expect(await follow(server, encodeURIComponent(key)), preset).toBe(TO)
    }
  }
})

const CSV = 'key,url,title\none,https://example.org/1,"テスト, one"\ntwo,https://example.org/2,\n'
const [BEFORE, AFTER] = CSV.split('テスト').map((part) => Buffer.from(part))
const SAVED = {
  semicolons: CSV.replace(/,(?! )/g, ';'),
  "Excel's delimiter hint": `sep=;\n${CSV.replace(/,(?! )/g, ';')}`,
  'a BOM and CRLF': `\ufeff${CSV.replaceAll('\n', '\r\n')}`,
  'UTF-16 with tabs': Buffer.from(`\ufeff${CSV.replace(/,(?! )/g, '\t')}`, 'utf16le'),
  Shift_JIS: Buffer.concat([BEFORE, Buffer.from('836583588367', 'hex'), AFTER]),
  'a title row and empty rows': `Our links, March,,\n\n${CSV.replaceAll('\n', '\n,,\n\n')}`,
  'another header case': CSV.replace('key,url,title', ' KEY ,Long URL,Title'),
}

test('a CSV gives the same links however it was saved', async ({ server }) => {
  const ann = await server.signUp('ann')
  for (const [manner, file] of Object.entries(SAVED)) {
    const done = await importLinks(server, ann, file)
    expect(done.counts, manner).toEqual({ imported: 2, changed: 0, present: 0, skipped: 0 })
    expect(await linksByKey(ann), manner).toMatchObject({
      one: { original_url: 'https://example.org/1', title: 'テスト, one' },
      two: { original_url: 'https://example.org/2', title: '' },
    })
    await undoImport(server, ann, done)
  }
})

test('an ambiguous date is reported, and read once the order is given', async ({ server }) => {
  const ann = await server.signUp('ann')
  const file = `key,url,created\nsure,${TO},25/02/2024\nunsure,${TO},01/02/2024`
  expect((await importLinks(server, ann, file)).codes).toEqual(['2 changed zone_assumed', '3 skipped date_ambiguous'])
  const again = await importLinks(server, ann, file, { date_order: 'dmy', time_zone: 'UTC' })
  expect(again.codes).toEqual(['2 present already_present', '3 imported'])
  expect((await linksByKey(ann)).unsure.created_at).toBe('2024-02-01T00:00:00.000Z')
})

test('a link that was stopped, or whose password cannot come along, arrives disabled', async ({ server }) => {
  const ann = await server.signUp('ann')
  const { codes } = await importLinks(server, ann, [
    { key: 'open', url: TO, password: false, banned: false, status: true },
    { key: 'locked', url: TO, password: true },
    { key: 'costly', url: TO, password_hash: '$argon2id$v=19$m=4000000,t=99,p=1$c2FsdA$aGFzaA' },
    { key: 'banned', url: TO, banned: true },
    { key: 'paused', url: TO, status: 'Paused' },
  ])
  expect(codes).toEqual([
    '1 imported',
    '2 changed password_lost',
    '3 changed password_lost',
    '4 imported',
    '5 imported',
  ])
  expect(await follow(server, 'open')).toBe(TO)
  for (const key of ['locked', 'costly', 'banned', 'paused']) expect(await follow(server, key), key).toBe(410)
})

test('a file that cannot be read is refused with the cause', async ({ server }) => {
  const ann = await server.signUp('ann')
  for (const [file, code] of [
    ['\n\n', 'import_empty'],
    [Buffer.from('504b03041400', 'hex'), 'import_not_text'],
    [`url,title\n${TO},"never closed\n${TO},next`, 'csv_row_unreadable'],
    ['[{"url": "x"},]', 'json_unreadable'],
    ['// my links\n[{"url": "x"}]', 'json_unreadable'],
    [`${'url,'.repeat(300)}\n`, 'import_too_wide'],
  ]) {
    expect(await upload(server, ann, file)).toMatchObject({ status: 422, body: { errors: [{ field: 'file', code }] } })
  }
  expect((await ann.get('/link-imports')).body.items).toEqual([])
})
