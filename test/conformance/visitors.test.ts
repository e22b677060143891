import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse as parseCsv } from 'csv-parse/sync'
import ipaddr from 'ipaddr.js'
import { expect, test, vi } from 'vitest'
import { parse as parseYaml } from 'yaml'
import { openCountries } from '../../src/modules/links/visitors/countries.ts'
import { expectStatus } from '../harness/client.ts'
import { BROWSER, follow, shorten } from '../harness/links.ts'
import { conformancePath } from '../harness/needs.ts'
import { startTestServer } from '../harness/server.ts'
import { tempDir } from '../harness/temp-dir.ts'
import { from } from '../harness/visits.ts'

const read = (skip, path) => readFileSync(conformancePath(skip, 'links', path), 'utf8')
const COUNTRY_DATABASE = 'links/maxmind/GeoLite2-Country-Test.mmdb'

/** Visits one link with each set of headers, and returns the raw click that each became. */
async function clicksOf(visits, settings) {
  const server = await startTestServer({ TOKIBA_MODULES: 'links', ...settings })
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'sale' })
  for (const headers of visits) await follow(server, 'sale', headers)
  await server.flushClicks()
  const clicks = parseCsv(expectStatus(await ann.get('/stats/sale/clicks.csv'), 200), { columns: true })
  expect(clicks).toHaveLength(visits.length)
  expect((await ann.get('/stats/sale')).body.click_count).toBe(clicks.filter(({ bot }) => !bot).length)
  return clicks
}

/** A header holds bytes, so other characters go as a client would send them. */
const withAgent = (agent) => ({ 'user-agent': Buffer.from(agent).toString('latin1') })

function expectRate(name, cases, isRight, least) {
  const wrong = cases.filter((one) => !isRight(one))
  console.log(`${name}: ${cases.length - wrong.length} of ${cases.length}`)
  expect
    .soft(1 - wrong.length / cases.length, `${name}: ${JSON.stringify(wrong, null, 1)}`)
    .toBeGreaterThanOrEqual(least)
}

test("the agents of Bowser's set are told by browser, system and device", async ({ skip }) => {
  const set = Object.values(parseYaml(read(skip, 'bowser/useragentstrings.yml'))).flat()
  const clicks = await clicksOf(set.map(({ ua }) => withAgent(ua)))
  const cases = set.map(({ spec }, index) => ({ spec, click: clicks[index] }))
  const people = cases.filter(({ spec }) => spec.platform?.type !== 'bot')
  const bots = cases.filter((one) => !people.includes(one))
  expectRate('browser', people, ({ spec, click }) => click.browser === (spec.browser.name ?? ''), 0.99)
  expectRate('system', people, ({ spec, click }) => click.system === (spec.os?.name ?? ''), 1)
  expectRate('device', people, ({ spec, click }) => click.device === (spec.platform?.type ?? ''), 0.99)
  expectRate('taken for people', people, ({ click }) => !click.bot, 0.97)
  expectRate('taken for bots', bots, ({ click }) => click.bot, 1)
})

test('the crawlers of crawler-user-agents are counted apart', async ({ skip }) => {
  const agents = JSON.parse(read(skip, 'crawler-user-agents/crawler-user-agents.json')).flatMap((one) => one.instances)
  const clicks = await clicksOf(agents.map(withAgent))
  expectRate('crawlers', clicks, ({ bot }) => bot, 0.99)
  expectRate('crawlers with a name', clicks, ({ bot }) => bot && bot !== 'unnamed', 0.99)
})

test("both ends of each network in MaxMind's test database get its country", async ({ skip }) => {
  const networks = JSON.parse(read(skip, 'maxmind/GeoLite2-Country-Test.json')).flatMap(Object.entries)
  const set = networks.flatMap(([network, { country }]) => {
    const family = network.includes(':') ? ipaddr.IPv6 : ipaddr.IPv4
    const ends = [family.networkAddressFromCIDR(network), family.broadcastAddressFromCIDR(network)]
    return ends.map((address) => ({ address: String(address), expected: country?.iso_code ?? '' }))
  })
  const clicks = await clicksOf(
    set.map(({ address }) => from(address, BROWSER)),
    { TOKIBA_TRUST_PROXY: '127.0.0.1', TOKIBA_LINKS_COUNTRY_DATABASE: conformancePath(skip, COUNTRY_DATABASE) },
  )
  const cases = set.map((one, index) => ({ ...one, found: clicks[index].country }))
  expectRate('countries', cases, ({ expected, found }) => found === expected, 1)
})

test("a country database that is replaced by a damaged one goes on answering, after a proxy's word", async ({
  skip,
}) => {
  const path = join(tempDir(), 'countries.mmdb')
  writeFileSync(path, readFileSync(conformancePath(skip, COUNTRY_DATABASE)))
  const countries = openCountries(path)
  await countries.refresh()
  // Until the file's time has moved on, which it does in steps of some milliseconds.
  await vi.waitFor(() => {
    writeFileSync(path, 'half a download')
    return expect(countries.refresh()).rejects.toThrow()
  })
  const address = '2.125.160.216'
  expect(['', 'XX', 'jp'].map((toldCountry) => countries.of({ address, toldCountry }))).toEqual(['GB', 'GB', 'JP'])
})
