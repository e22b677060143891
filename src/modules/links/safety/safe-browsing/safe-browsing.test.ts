import { hash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { addVerifiedDomain, followOn, HOST } from '../../../../../test/harness/domains.ts'
import {
  kindsNotified,
  pass,
  rescan,
  SAFETY,
  useBlockList,
  verdictOn,
} from '../../../../../test/harness/link-safety.ts'
import { follow, shorten, TARGET } from '../../../../../test/harness/links.ts'
import { ATTRIBUTE, startSafeBrowsing, THREAT } from '../../../../../test/harness/safe-browsing.ts'
import { startTestServer } from '../../../../../test/harness/server.ts'
import { DAY_MS, MINUTE_MS } from '../../../../platform/clock.ts'

const BAD = 'https://www.bad.example/secret/page?token=1'

async function setUp(settings = {}) {
  const google = await startSafeBrowsing()
  const server = await startTestServer({ TOKIBA_MODULES: 'links', ...google.env, ...settings })
  await server.drain()
  return { google, server, admin: await server.signUp('root', 'admin') }
}

test('a suspected target is refused at creation and on edit, and only hash prefixes leave', async () => {
  const { google, server, admin } = await setUp()
  google.list('bad.example/secret/', [THREAT.SOCIAL_ENGINEERING])
  const refusal = { code: 'unsafe_target', detail: expect.stringContaining('Advisory provided by Google') }
  expect((await admin.post('/shorten', { url: BAD })).body).toMatchObject(refusal)
  const { short_key } = await shorten(admin, { url: 'https://bad.example/other' })
  const edit = await admin.patch(`/links/${short_key}`, { variants: [{ url: BAD, weight: 1 }] })
  expect(edit.body.errors).toMatchObject([{ field: 'variants.0.url', code: 'url_deceptive' }])
  expect(google.requests[0].prefixes).toHaveLength(8)
  for (const { url } of google.requests) expect(url).toMatch(/^\/v5\/hashes:search\?alt=proto(&hashPrefixes=[\w%]+)+$/)
  expect((await server.guest.get('/link-screening')).body).toEqual({ uses_safe_browsing: true })
})

test('only a whole hash of a known type without attributes is enforced', async () => {
  const { google, admin } = await setUp()
  const cases = [
    ['url_malware', [THREAT.MALWARE]],
    ['url_unwanted', [THREAT.UNWANTED_SOFTWARE]],
    ['url_unwanted', [THREAT.POTENTIALLY_HARMFUL_APPLICATION]],
    ['url_deceptive', [THREAT.MALWARE, ATTRIBUTE.CANARY], [THREAT.SOCIAL_ENGINEERING]],
    [200, [THREAT.MALWARE, ATTRIBUTE.CANARY]],
    [200, [THREAT.MALWARE, ATTRIBUTE.FRAME_ONLY]],
    [200, [THREAT.MALWARE, 99]],
    [200, [99]],
  ]
  for (const [n, [verdict, ...details]] of cases.entries()) {
    google.list(`case${n}.example/`, ...details)
    expect(await verdictOn(admin, `https://case${n}.example/`), String(details)).toBe(verdict)
  }
  google.listHash(hash('sha256', 'twin.example/').slice(0, 8).padEnd(64, '0'), [THREAT.MALWARE])
  expect(await verdictOn(admin, 'https://twin.example/')).toBe(200)
})

test('an empty answer is cached for as long as it says', async () => {
  const { google, server, admin } = await setUp()
  google.cacheSeconds = 120
  for (let n = 0; n < 4; n++) await shorten(admin, { url: BAD })
  expect(google.requests).toHaveLength(server.apps.length)
  google.list('bad.example/', [THREAT.MALWARE])
  server.clock.advance(MINUTE_MS)
  expect(await verdictOn(admin, BAD)).toBe(200)
  server.clock.advance(MINUTE_MS)
  expect(await verdictOn(admin, BAD)).toBe('url_malware')
})

async function suspectedLink(settings) {
  const { google, server, admin } = await setUp(settings)
  google.cacheSeconds = 0
  const { short_key } = await shorten(admin, { url: BAD })
  const { id } = await addVerifiedDomain(admin, admin)
  await admin.patch(`/link-domains/${id}`, { not_found_url: BAD })
  google.list('bad.example/', [THREAT.MALWARE])
  await rescan(server, admin)
  expect(await followOn(server, HOST, 'unknown')).toBe(404)
  return { google, server, admin, visit: () => follow(server, short_key) }
}

test('the re-scan takes a suspected link down for as long as it is listed', async () => {
  const { google, server, admin, visit } = await suspectedLink()
  await pass(server, 30 * MINUTE_MS)
  expect(await visit()).toBe(410)
  google.clear()
  await pass(server, 5 * MINUTE_MS, admin)
  expect(await visit()).toBe(BAD)
  expect((await kindsNotified(admin))[0]).toBe('links.restored')
})

test('a link that is down with its account stays down once it is no longer listed', async () => {
  const { google, server, admin, visit } = await suspectedLink()
  const order = `${SAFETY}/accounts/${admin.id}/take-down`
  await admin.put(order, { reason: 'fraud' })
  await server.drain()
  google.clear()
  await pass(server, 10 * MINUTE_MS, admin)
  expect(await visit()).toBe(410)
  await admin.delete(order)
  await server.drain()
  expect(await visit()).toBe(BAD)
})

test('a link that is corrected while the re-scan judges it is not taken down', async () => {
  const { google, server, admin } = await setUp()
  google.cacheSeconds = 0
  const [{ short_key }] = [await shorten(admin, { url: BAD }), await shorten(admin)]
  await useBlockList(server, 'bad.example')
  google.fault = async (response) => {
    google.fault = undefined
    await admin.patch(`/links/${short_key}`, { url: TARGET })
    response.writeHead(200).end()
  }
  await rescan(server, admin)
  expect(await follow(server, short_key)).toBe(TARGET)
})

describe('while the service is down', () => {
  test('by default a link is saved, and taken down once the service is back and lists it', async () => {
    const { google, server, admin } = await setUp()
    google.list('bad.example/', [THREAT.MALWARE])
    google.goDown()
    const [bad, good] = [await shorten(admin, { url: BAD }), await shorten(admin)]
    await server.drain()
    expect((await admin.get(SAFETY)).body.safe_browsing.error).toContain('503')
    expect(google.requests).toHaveLength(server.apps.length)
    google.fault = undefined
    await pass(server, 2 * MINUTE_MS)
    expect([await follow(server, bad.short_key), await follow(server, good.short_key)]).toEqual([410, TARGET])
  })

  test('by default a stale verdict lapses, and is asked for again', async () => {
    const { google, server, visit } = await suspectedLink()
    google.goDown()
    await pass(server, 10 * MINUTE_MS)
    expect(await visit()).toBe(410)
    await pass(server, 10 * MINUTE_MS)
    expect(await visit()).toBe(BAD)
    google.fault = undefined
    await pass(server, 2 * MINUTE_MS)
    expect(await visit()).toBe(410)
  })

  test('with `refuse` nothing new is saved, and what is down stays down', async () => {
    const { google, server, admin, visit } = await suspectedLink({ TOKIBA_LINKS_SAFE_BROWSING_DOWN: 'refuse' })
    const { short_key } = await shorten(admin)
    const faults = [
      (response) => response.writeHead(429).end(),
      (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('Log in to this network'),
      (response) => response.writeHead(200).end(Buffer.from([10, 100, 1])),
      (response) => response.destroy(),
    ]
    for (const fault of faults) {
      google.fault = fault
      server.clock.advance(MINUTE_MS)
      const { status, headers } = await admin.post('/shorten', { url: TARGET })
      expect([status, headers.get('retry-after')], String(fault)).toEqual([503, '60'])
    }
    expect((await admin.patch(`/links/${short_key}`, { title: 'No new target' })).status).toBe(200)
    await pass(server, 30 * MINUTE_MS)
    expect([await visit(), await follow(server, short_key)]).toEqual([410, TARGET])
  })

  test('waiting questions do not pile up over the days', async () => {
    const { google, server, admin } = await setUp()
    google.goDown()
    await shorten(admin)
    for (let day = 0; day < 3; day++) await pass(server, DAY_MS + MINUTE_MS)
    const waiting = await server.app.platform.db.primary.selectFrom('outbox').select('name').execute()
    expect(waiting.filter(({ name }) => /recheck|ask-again/.test(name))).toEqual([{ name: 'links.recheck' }])
  })
})
