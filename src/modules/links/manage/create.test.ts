import { expect } from 'vitest'
import { runCli } from '../../../../test/harness/cli.ts'
import { follow, keysListed, shorten, TARGET } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { DAY_MS } from '../../../platform/clock.ts'

async function refusal(person, fields) {
  const { status, body } = await person.post('/shorten', { url: TARGET, ...fields })
  return `${status} ${body.errors?.[0].field} ${body.errors?.[0].code}`
}

test('a pasted URL gets a new random key each time, and leads to its serialised form', async ({ server }) => {
  const ann = await server.signUp('ann')
  const url = '\u3000 HTTPS://例え.jp/道 順?q=あ\r\n'
  const [first, second] = [await shorten(ann, { url }), await shorten(ann, { url, custom_alias: null })]
  const href = 'https://xn--r8jz45g.jp/%E9%81%93%20%E9%A0%86?q=%E3%81%82'
  expect(first).toMatchObject({ short_url: `${server.url}/${first.short_key}`, original_url: href, expires_at: null })
  expect(first.short_key).toMatch(/^[0-9a-zA-Z]{7}$/)
  expect(second.short_key).not.toBe(first.short_key)
  expect(await follow(server, first.short_key)).toBe(href)
})

test('an alias may be of any script, is compared in NFC and keeps its case', async ({ server }) => {
  const ann = await server.signUp('ann')
  for (const alias of ['勉強会場', 'हिन्दी', 'a_b-9', '𠮷'.repeat(30), 'がぎぐげ'.normalize('NFD'), 'sale', 'SALE']) {
    const url = `https://example.org/${encodeURIComponent(alias)}`
    const link = await shorten(ann, { url, custom_alias: alias })
    expect(link.short_key).toBe(alias.normalize('NFC'))
    expect(link.short_url).toBe(`${server.url}/${encodeURIComponent(link.short_key)}`)
    for (const form of ['NFC', 'NFD']) {
      const path = encodeURIComponent(alias.normalize(form))
      expect(await follow(server, path)).toBe(url)
      expect((await ann.get(`/stats/${path}`)).body.original_url).toBe(url)
    }
  }
  expect((await ann.post('/shorten', { url: TARGET, custom_alias: 'がぎぐげ' })).body.code).toBe('alias_taken')
})

test('bad input is refused with the field and the cause, and makes nothing', async ({ server }) => {
  const ann = await server.signUp('ann')
  const cases = [
    [{ custom_alias: '....' }, '422 custom_alias alias_format'],
    [{ custom_alias: 'healthz' }, '422 custom_alias alias_reserved'],
    [{ custom_alias: 'Metrics' }, '422 custom_alias alias_reserved'],
    [{ custom_alias: 'a/b/c' }, '422 custom_alias alias_format'],
    [{ custom_alias: 'sale\u3164' }, '422 custom_alias alias_format'],
    [{ custom_alias: '🎉🎉🎉🎉' }, '422 custom_alias alias_format'],
    [{ custom_alias: '𠮷𠮷𠮷' }, '422 custom_alias too_short'],
    [{ custom_alias: 'a'.repeat(31) }, '422 custom_alias too_long'],
    [{ custom_alias: 'a\u0323\u0301'.repeat(100_000) }, '422 custom_alias too_long'],
    [{ url: undefined }, '422 url required'],
    [{ url: '  ' }, '422 url required'],
    [{ url: 'example.org/page' }, '422 url url_format'],
    [{ url: 'https://' }, '422 url url_format'],
    [{ url: TARGET.padEnd(8193, 'a') }, '422 url url_too_long'],
    [{ url: TARGET + 'あ'.repeat(1000) }, '422 url url_too_long'],
    [{ url: 'javascript:alert(1)' }, '400 url url_scheme'],
    [{ url: 'data:text/html,hello' }, '400 url url_scheme'],
    [{ url: 'https://example.com@example.org/' }, '400 url url_credentials'],
    [{ url: 'https://:secret@example.org/' }, '400 url url_credentials'],
    [{ expires_at: '2020-01-01T00:00:00Z' }, '422 expires_at past_time'],
    [{ expires_at: '2999-01-01T00:00:00' }, '422 expires_at invalid'],
    [{ expires_at: '2999-02-30T00:00:00Z' }, '422 expires_at invalid'],
    [{ expires_at: '2999-01-01T00:00:00Z', expires_in_days: 1 }, '422 expires_at invalid'],
    [{ expires_in_days: 0 }, '422 expires_in_days too_small'],
    [{ expires_in_days: 3651 }, '422 expires_in_days too_big'],
    [{ title: 'a'.repeat(201) }, '422 title too_long'],
    [{ title: 'a\0' }, '422 title invalid_character'],
    [{ starts_at: '2999-01-01T00:00:00Z', expires_in_days: 1 }, '422 starts_at starts_after_expiry'],
    [{ starts_at: 'tomorrow' }, '422 starts_at invalid'],
    [{ max_clicks: 0 }, '422 max_clicks too_small'],
    [{ password: '' }, '422 password required'],
    [{ tags: ['a', ' '] }, '422 tags.1 required'],
    [{ tags: ['a,b'] }, '422 tags.0 tag_format'],
    [{ tags: ['a'.repeat(51)] }, '422 tags.0 too_long'],
    [{ tags: [...'abcdefghijklmnopqrstu'] }, '422 tags too_big'],
    [{ variants: [{ url: TARGET, weight: 0 }] }, '422 variants no_weight'],
    [{ variants: Array(2).fill({ id: 'a', url: TARGET, weight: 1 }) }, '422 variants invalid'],
    [{ variants: [TARGET, 'ftp://example.org/'].map((url) => ({ url, weight: 1 })) }, '400 variants.1.url url_scheme'],
    [{ rules: [{ url: TARGET }] }, '422 rules.0 no_condition'],
    [{ rules: [{ url: TARGET, countries: ['Japan'] }] }, '422 rules.0.countries.0 invalid'],
    [{ rules: [{ url: `${server.url}/abcd`, devices: ['ios'] }] }, '400 rules.0.url url_loop'],
    [{ domain: 'go.example.org' }, '422 domain unknown_domain'],
  ]
  for (const [fields, expected] of cases) {
    expect(await refusal(ann, fields), JSON.stringify(fields).slice(0, 80)).toBe(expected)
  }
  expect((await ann.get('/links')).body.items).toEqual([])
  const longest = TARGET.padEnd(8192, 'a')
  expect(await follow(server, (await shorten(ann, { url: longest })).short_key)).toBe(longest)
})

test("a link may lead to the server's pages, but not to its short links under any of its names", async () => {
  const server = await startTestServer({ TOKIBA_PUBLIC_URL: 'https://go.example.org' })
  const ann = await server.signUp('ann')
  for (const url of [
    'https://go.example.org/abcd',
    'http://GO.example.org./abcd?x',
    'https://go.example.org:443/app/../abcd',
    `${server.url}/abcd`,
    `${server.url.replace('127.0.0.1', 'localhost')}/abcd`,
  ]) {
    expect(await refusal(ann, { url }), url).toBe('400 url url_loop')
  }
  for (const url of ['https://go.example.org/', 'https://go.example.org/app/x', 'https://a.go.example.org/abcd']) {
    expect((await shorten(ann, { url })).original_url).toBe(url)
  }
})

test('an expiry is given in days or as a time in any zone', async ({ server }) => {
  const ann = await server.signUp('ann')
  const inDays = await shorten(ann, { expires_in_days: 7 })
  expect(Date.parse(inDays.expires_at) - Date.parse(inDays.created_at)).toBe(7 * DAY_MS)
  const inTokyo = await shorten(ann, { expires_at: '2130-01-01T09:00:00+09:00' })
  expect(inTokyo.expires_at).toBe('2130-01-01T00:00:00.000Z')
  expect((await shorten(ann, { expires_at: '9999-12-31T23:59:59-09:00' })).expires_at).toBe('9999-12-31T23:59:59.999Z')
})

test('of twenty racers for one alias, exactly one gets it', async ({ server }) => {
  const ann = await server.signUp('ann')
  const replies = await Promise.all(
    Array.from({ length: 20 }, (_, n) => ann.post('/shorten', { url: `${TARGET}/${n}`, custom_alias: 'sale' })),
  )
  expect(replies.map((reply) => reply.status).toSorted()).toEqual([200, ...Array(19).fill(409)])
  expect(await follow(server, 'sale')).toBe(replies.find((reply) => reply.status === 200).body.original_url)
})

test('the same link is given again only when asked, and only if it does just the same', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  const variants = [{ url: TARGET, weight: 1 }]
  const again = (person, fields) => shorten(person, { reuse_existing: true, ...fields })
  const first = await again(ann, { variants })
  const reused = await again(ann, { url: ` ${TARGET.replace('example', 'EXAMPLE')}`, title: 'Other', variants })
  expect([first.is_reused, reused]).toEqual([false, { ...first, is_reused: true }])
  expect((await again(ben, { variants })).is_reused).toBe(false)
  for (const other of [
    { variants: [] },
    { password: 'secret' },
    { forward_query: true },
    { expires_in_days: 1 },
    { max_clicks: 1 },
    { max_clicks: 1 },
    { custom_alias: 'sale' },
    { reuse_existing: false },
  ]) {
    expect((await again(ann, { variants, ...other })).is_reused, JSON.stringify(other)).toBe(false)
  }
  expect(await again(ann, { variants, custom_alias: 'sale' })).toMatchObject({ short_key: 'sale', is_reused: true })
  await ben.patch(`/links/${(await again(ben, { variants })).short_key}`, { is_active: false })
  expect((await again(ben, { variants })).is_reused).toBe(false)
})

test('a guest makes links only where that is enabled, and then nobody can manage them', async ({ server }) => {
  expect((await server.guest.post('/shorten', {})).status).toBe(401)
  await server.restart({ TOKIBA_LINKS_ANONYMOUS: 'on' })
  const first = await shorten(server.guest, { tags: ['a'], reuse_existing: true })
  expect((await shorten(server.guest, { reuse_existing: true })).short_key).not.toBe(first.short_key)
  expect(await follow(server, first.short_key)).toBe(TARGET)
  expect((await server.guest.delete(`/links/${first.short_key}`)).status).toBe(401)
  expect((await server.guest.post('/shorten/bulk', { items: [{ url: TARGET }] })).status).toBe(401)
  expect((await server.as({ 'x-api-key': 'wrong' }).post('/shorten', { url: TARGET })).status).toBe(401)
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'sale' })
  expect(await keysListed(ann)).toEqual(['sale'])
  expect((await ann.get(`/links/${first.short_key}`)).status).toBe(404)
})

test('samples are added once, also by two runs at once, and a running server serves them', async ({ server }) => {
  const admin = await server.signUp('eve', 'admin')
  expect(await server.app.modules.links.hasContent()).toBe(false)
  expect(await follow(server, 'sample-campaign')).toBe(404)
  const env = { ...server.env, TOKIBA_MODULES: 'links' }
  const runs = await Promise.all([runCli(['demo', '--json'], { env }), runCli(['demo', '--json'], { env })])
  expect(runs[0].json.added.links + runs[1].json.added.links).toBe(8)
  await server.drain()
  expect(await follow(server, 'sample-campaign?a=1')).toBe('https://example.org/?utm_medium=poster&a=1')
  expect((await admin.get('/links')).body.items).toHaveLength(8)
  expect(await server.app.modules.links.hasContent()).toBe(true)
})
