import { expect, onTestFinished } from 'vitest'
import { BROWSER, shorten, TARGET } from '../../../../test/harness/links.ts'
import { needs } from '../../../../test/harness/needs.ts'
import { test } from '../../../../test/harness/server.ts'
import { startNginxCache } from '../../../../test/harness/services/nginx.ts'
import { stopClockAt } from '../../../../test/harness/visits.ts'

const SHARED = 'public, max-age=0, s-maxage=300'
const UNCOUNTED = { count_clicks: false }

async function statusAndCaching(server, { short_key }) {
  const { status, headers } = await server.guest.get(`//${short_key}`, BROWSER)
  return [status, headers.get('cache-control')]
}

test('only a link that is the same for everyone and counts nothing may be cached, or be permanent', async ({
  server,
}) => {
  const ann = await server.signUp('ann')
  const variants = [TARGET, 'https://example.net/'].map((url) => ({ url, weight: 1 }))
  for (const [fields, ...expected] of [
    [{ count_clicks: true }, 302, 'no-store'],
    [{}, 301, SHARED],
    [{ custom_alias: 'sale' }, 302, SHARED],
    [{ expires_in_days: 1 }, 302, SHARED],
    [{ variants }, 302, 'no-store'],
    [{ rules: [{ languages: ['ja'], url: TARGET }] }, 302, 'no-store'],
    [{ max_clicks: 5 }, 302, 'no-store'],
    [{ force_preview: true }, 200, 'no-store'],
    [{ password: 'open sesame' }, 401, 'no-store'],
  ]) {
    const link = await shorten(ann, { ...UNCOUNTED, ...fields })
    expect(await statusAndCaching(server, link), JSON.stringify(fields)).toEqual(expected)
  }
})

test('a CDN is never allowed to hold a link past its expiry', async ({ server }) => {
  const link = await shorten(await server.signUp('ann'), { ...UNCOUNTED, expires_in_days: 1 })
  for (const [leftMs, ...expected] of [
    [301_000, 302, SHARED],
    [60_999, 302, 'public, max-age=0, s-maxage=59'],
    [1999, 302, 'no-store'],
    [0, 410, 'no-store'],
  ]) {
    stopClockAt(server, Date.parse(link.expires_at) - leftMs)
    expect(await statusAndCaching(server, link)).toEqual(expected)
  }
})

test('nginx serves an uncounted link from its cache, and never a counted or an unknown one', async ({
  server,
  skip,
}) => {
  needs(skip, 'nginx')
  const nginx = await startNginxCache(server.url)
  onTestFinished(nginx.stop)
  const ann = await server.signUp('ann', 'admin')
  async function visitThrice({ short_key }) {
    const seen = []
    while (seen.length < 3) {
      const response = await fetch(`${nginx.url}/${short_key}`, { redirect: 'manual', headers: BROWSER })
      await response.text()
      seen.push(`${response.headers.get('x-cache')} ${response.headers.get('location') ?? response.status}`)
    }
    return seen
  }
  const [miss, hit] = [`MISS ${TARGET}`, `HIT ${TARGET}`]
  const uncounted = await shorten(ann, UNCOUNTED)
  expect(await visitThrice(uncounted)).toEqual([miss, hit, hit])
  expect(await visitThrice(await shorten(ann, { ...UNCOUNTED, expires_in_days: 1 }))).toEqual([miss, hit, hit])
  expect(await visitThrice({ short_key: 'sale' })).toEqual(Array(3).fill('MISS 404'))
  expect(await visitThrice(await shorten(ann, { custom_alias: 'sale' }))).toEqual([miss, miss, miss])

  await server.flushClicks()
  expect((await ann.get('/stats/sale')).body.click_count).toBe(3)
  expect((await ann.get(`/stats/${uncounted.short_key}`)).body.click_count).toBe(0)
  expect((await server.metrics(ann))['tokiba_link_visits_total{outcome="redirected"}']).toBe(5)
})
