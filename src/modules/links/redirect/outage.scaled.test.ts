import { expect, test } from 'vitest'
import { addVerifiedDomain, followOn, HOST } from '../../../../test/harness/domains.ts'
import { startLinkInstallation } from '../../../../test/harness/link-regions.ts'
import { addLinks, BROWSER, follow, shorten, TARGET } from '../../../../test/harness/links.ts'
import { postForm } from '../../../../test/harness/visits.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import { WRONG_GUESSES } from './password.ts'

test('with the database down, cached links go on for the set time, and their clicks are stored once', async () => {
  const { postgres, clock, startProcess } = await startLinkInstallation()
  const server = await startProcess({ TOKIBA_LINKS_OUTAGE_MINUTES: '30' })
  const ann = await server.signUp('ann', 'admin')
  await addVerifiedDomain(ann, ann)
  const links = {
    sale: {},
    shared: {},
    brief: { expires_at: new Date(clock.now() + 10 * MINUTE_MS).toISOString() },
    once: { max_clicks: 1 },
    locked: { password: 'open sesame' },
  }
  for (const [custom_alias, fields] of Object.entries(links)) await shorten(ann, { custom_alias, ...fields })
  await shorten(ann, { custom_alias: 'custom', domain: HOST })
  await addLinks(server, ann, [{ short_key: 'cold' }])
  expect([await follow(server, 'sale'), await follow(server, 'none')]).toEqual([TARGET, 404])
  const unlock = async () => (await postForm(server, 'locked', { password: 'open sesame' })).status

  await postgres.kill()
  clock.advance(MINUTE_MS)
  for (const key of ['sale', 'shared', 'brief']) expect(await follow(server, key), key).toBe(TARGET)
  expect([await followOn(server, HOST, 'custom'), await followOn(server, HOST, 'none')]).toEqual([TARGET, 503])
  for (const key of ['cold', 'none', 'once']) {
    for (const accept of ['text/html', 'application/json']) {
      const { status, headers } = await server.guest.get(`//${key}`, { ...BROWSER, accept })
      expect([status, headers.has('retry-after'), headers.get('cache-control')], key).toEqual([503, true, 'no-store'])
    }
  }
  for (let attempt = 0; attempt <= WRONG_GUESSES; attempt++) expect(await unlock()).toBe(503)
  clock.advance(20 * MINUTE_MS)
  expect([await follow(server, 'sale'), await follow(server, 'brief')]).toEqual([TARGET, 410])
  await expect(server.app.modules.links.flushClicks()).rejects.toThrow()
  clock.advance(9 * MINUTE_MS)
  expect([await follow(server, 'sale'), await follow(server, 'shared')]).toEqual([503, 503])

  await postgres.resume()
  await expect.poll(() => follow(server, 'cold')).toBe(TARGET)
  expect([await follow(server, 'once'), await follow(server, 'once'), await unlock()]).toEqual([TARGET, 410, 303])
  await expect.poll(() => server.metric('tokiba_link_clicks_total')).toEqual({ stored: 9, dropped: 0 })
  await server.app.modules.links.flushClicks()
  const owner = await server.logIn('ann')
  expect((await owner.get('/stats/sale')).body.click_count).toBe(3)

  await postgres.freeze()
  clock.advance(MINUTE_MS)
  expect([await follow(server, 'sale'), await follow(server, 'unheard-of')]).toEqual([TARGET, 503])
  await postgres.thaw()
  await expect.poll(async () => (await owner.get('/stats/sale')).body.click_count).toBe(4)
})
