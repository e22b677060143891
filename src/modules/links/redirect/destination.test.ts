import { expect } from 'vitest'
import { BROWSER, follow, shorten, TARGET } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { BEHIND_PROXY, from } from '../../../../test/harness/visits.ts'
import { drawVariant } from './split.ts'

const IPHONE =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1'
const [A, B, C] = ['a', 'b', 'c'].map((name) => `https://${name}.example/`)

test('visitors are split by weight, and anew for each link', () => {
  const variants = [7, 2, 1].map((weight) => ({ weight }))
  const draw = (id) => Array.from({ length: 10_000 }, (_, visitor) => drawVariant({ id, variants }, `v${visitor}`))
  const [one, other] = [draw('one'), draw('other')]
  for (const variant of variants) {
    expect(Math.abs(one.filter((drawn) => drawn === variant).length - variant.weight * 1000)).toBeLessThan(150)
  }
  // By chance alone, 0.7² + 0.2² + 0.1² of them agree.
  expect(Math.abs(one.filter((drawn, visitor) => drawn === other[visitor]).length - 5400)).toBeLessThan(150)
})

test('a visitor keeps their variant: by address and browser, or by cookie until it has no share', async () => {
  const server = await startTestServer(BEHIND_PROXY)
  const ann = await server.signUp('ann')
  const variants = [A, B, C].map((url) => ({ url, weight: url === C ? 0 : 1 }))
  const link = await shorten(ann, { custom_alias: 'sale', variants })
  const addresses = Array.from({ length: 31 }, (_, host) => `192.0.2.${host}`)
  const visitAll = (headers) => Promise.all(addresses.map((address) => follow(server, 'sale', from(address, headers))))
  const first = await visitAll(BROWSER)
  expect(new Set(first)).toEqual(new Set([A, B]))
  expect(await visitAll(BROWSER)).toEqual(first)
  expect((await server.guest.get('//sale+', BROWSER)).body.match(/https:\/\/\w\.example\//g)).toEqual([A, B])

  const { headers } = await server.guest.get('//sale', from(addresses[first.indexOf(A)]))
  const [cookie, path] = headers.get('set-cookie').split('; ')
  expect(path).toBe('Path=/sale')
  expect(new Set(await visitAll({ ...BROWSER, cookie: `other=1; ${cookie}` }))).toEqual(new Set([A]))
  await ann.patch('/links/sale', { variants: link.variants.map((one) => ({ ...one, weight: one.url === B ? 1 : 0 })) })
  expect(await follow(server, 'sale', { ...BROWSER, cookie })).toBe(B)
})

test('the first rule whose device, language and country all match gives the target', async () => {
  const server = await startTestServer(BEHIND_PROXY)
  const rules = [
    { devices: ['android', 'ios'], countries: ['JP'], url: A },
    { languages: ['pt', 'zh-TW'], url: B },
    { devices: ['mobile'], url: C },
  ]
  await shorten(await server.signUp('ann'), { custom_alias: 'sale', rules, forward_query: true })
  for (const [headers, expected] of [
    [{ 'user-agent': IPHONE, 'x-country': 'JP', 'accept-language': 'pt' }, A],
    [{ 'user-agent': IPHONE, 'x-country': 'US' }, C],
    [{ 'user-agent': IPHONE }, C],
    [{ 'x-country': 'JP' }, TARGET],
    [{ 'user-agent': '' }, TARGET],
    [{ 'accept-language': 'pt-BR,en;q=0.5' }, B],
    [{ 'accept-language': 'en;q=0.5, zh-TW' }, B],
    [{ 'accept-language': 'zh' }, TARGET],
    [{ 'accept-language': 'en,pt;q=0.9' }, TARGET],
    [{ 'accept-language': 'pt;q=0,;;=,' }, TARGET],
  ]) {
    expect(await follow(server, 'sale?x', { ...BROWSER, ...headers }), JSON.stringify(headers)).toBe(`${expected}?x`)
  }
})
