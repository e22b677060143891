import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startTestServer } from '../../../../test/harness/server.ts'
import { tempDir } from '../../../../test/harness/temp-dir.ts'
import { deviceOf } from './agents.ts'
import { createTrailReader, trailOf } from './origins.ts'

test.for([
  ['10.0.0.1', '192.0.2.1', '192.0.2.1', 'JP'],
  ['::ffff:10.0.0.1', '192.0.2.1:4711, 10.0.0.2', '192.0.2.1', 'JP'],
  ['10.0.0.1', '198.51.100.1, [2001:db8::1]:443', '2001:db8::1', 'JP'],
  ['10.0.0.1', 'unknown', '10.0.0.1', 'JP'],
  ['10.0.0.1', undefined, '10.0.0.1', 'JP'],
  ['192.0.2.9', '192.0.2.1', '192.0.2.9', ''],
])('a request from %s, forwarded for %s, is from %s', ([remoteAddress, forwarded, address, toldCountry]) => {
  const proxies = { trustedProxies: ['10.0.0.0/8'], countryHeader: 'x-country' }
  const request = { socket: { remoteAddress }, headers: { 'x-forwarded-for': forwarded, 'x-country': 'JP' } }
  expect(createTrailReader(proxies.trustedProxies)(trailOf(request, proxies))).toEqual({ address, toldCountry })
})

test.for([
  ['Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)', 'Googlebot'],
  ['facebookexternalhit/1.1 (+http://www.facebook.com/externalhit_uatext.php)', 'facebookexternalhit'],
  ['Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)', 'Slackbot-LinkExpanding'],
  ['curl/8.5.0', 'curl'],
  ['', 'unnamed'],
])('the agent "%s" is the bot %s', ([agent, bot]) => {
  expect(deviceOf(agent).bot).toBe(bot)
})

test('a source of countries that cannot work stops the start, and the error names it', async () => {
  await expect(startTestServer({ TOKIBA_LINKS_COUNTRY_HEADER: 'CF-IPCountry' })).rejects.toThrow('TOKIBA_TRUST_PROXY')
  const path = join(tempDir(), 'countries.mmdb')
  const start = () => startTestServer({ TOKIBA_LINKS_COUNTRY_DATABASE: path })
  await expect(start()).rejects.toThrow(/TOKIBA_LINKS_COUNTRY_DATABASE.*ENOENT/)
  writeFileSync(path, 'network,country')
  await expect(start()).rejects.toThrow('cannot be read as an mmdb file')
})
