import { expect } from 'vitest'
import { startDnsServer } from '../../../../test/harness/dns.ts'
import { addDomain, approve, followOn, HOST } from '../../../../test/harness/domains.ts'
import { importLinks } from '../../../../test/harness/imports.ts'
import { shorten, TARGET } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { MAX_DOMAINS } from '../../../contracts/links/domains.ts'

const verify = (person, { id }) => person.post(`/link-domains/${id}/verify`)
const outcome = ({ status, body }) => [status, body.errors?.[0].code ?? body.code]

test('a TXT record verifies a domain, and each way that it can fail is named', async () => {
  const { zone, env } = await startDnsServer()
  const server = await startTestServer(env)
  const ann = await server.signUp('ann')
  const domain = await addDomain(ann, 'https://例え.JP/')
  const { name, value } = domain.record
  expect(domain).toMatchObject({ host: 'xn--r8jz45g.jp', display_host: '例え.jp', is_verified: false })
  expect(name).toBe('_tokiba.xn--r8jz45g.jp')
  expect((await addDomain(ann, '例え.jp')).id).toBe(domain.id)
  const link = await shorten(ann, { domain: '例え.jp', custom_alias: 'sale' })
  expect(link).toMatchObject({ domain: domain.host, short_url: 'https://xn--r8jz45g.jp/sale' })

  for (const [entry, expected] of [
    [undefined, [422, 'txt_missing']],
    [[], [422, 'txt_missing']],
    [[`${value}x`], [422, 'txt_different']],
    ['servfail', [503, 'dns_failed']],
  ]) {
    zone[name] = entry
    expect(outcome(await verify(ann, domain))).toEqual(expected)
  }
  expect(await followOn(server, domain.host, 'sale')).toBe(404)

  zone[name] = ['v=spf1 -all', [`"${value.slice(0, 9)}`, `${value.slice(9)}"`]]
  expect((await verify(ann, domain)).body.is_verified).toBe(true)
  expect(await followOn(server, domain.host, 'sale')).toBe(TARGET)
})

test('a look-up ends although the DNS server is silent', async () => {
  const { zone, env } = await startDnsServer()
  const server = await startTestServer({ ...env, TOKIBA_LINKS_DNS_TIMEOUT_MS: '100' })
  const ann = await server.signUp('ann')
  const domain = await addDomain(ann)
  zone[domain.record.name] = 'silent'
  expect((await verify(ann, domain)).body).toMatchObject({ status: 503, detail: expect.stringContaining('timed out') })
})

test('an earlier claim by someone else blocks neither the domain nor its keys, and is never served', async () => {
  const { zone, env } = await startDnsServer()
  const server = await startTestServer(env)
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  const bens = await addDomain(ben)
  for (const custom_alias of ['sale', 'bens']) await shorten(ben, { domain: HOST, custom_alias, url: `${TARGET}/ben` })
  await shorten(ann, { url: `https://${HOST}/still-an-ordinary-target` })

  const anns = await addDomain(ann)
  await shorten(ann, { domain: HOST, custom_alias: 'sale' })
  zone[anns.record.name] = [anns.record.value]
  expect(outcome(await verify(ben, bens))).toEqual([422, 'txt_different'])
  expect((await verify(ann, anns)).status).toBe(200)
  await ben.patch(`/links/sale?domain=${HOST}`, { url: `${TARGET}/changed` })
  await ben.patch(`/link-domains/${bens.id}`, { not_found_url: `${TARGET}/ben` })
  expect([await followOn(server, HOST, 'sale'), await followOn(server, HOST, 'bens')]).toEqual([TARGET, 404])
  expect(outcome(await ben.post('/link-domains', { host: HOST }))).toEqual([409, 'domain_taken'])
  expect((await ben.delete(`/link-domains/${bens.id}?with_links=true`)).status).toBe(204)
  await server.drain()
  expect(await followOn(server, HOST, 'sale')).toBe(TARGET)
})

test('of claims that are verified at once, one wins, until an admin withdraws it', async ({ server }) => {
  const admin = await server.signUp('eve', 'admin')
  const claims = [await addDomain(await server.signUp('ann')), await addDomain(admin)]
  await addDomain(admin, '例え.jp')
  const replies = await Promise.all(
    claims.map(({ id }) => admin.patch(`/admin/link-domains/${id}`, { is_verified: true })),
  )
  expect(replies.map(({ status }) => status).toSorted()).toEqual([200, 409])
  const [winner, loser] = replies[0].status === 200 ? claims : claims.toReversed()
  await approve(admin, winner, false)
  await approve(admin, loser)

  const listed = async (query) => (await admin.get(`/admin/link-domains?${query}`)).body
  expect((await listed('q=GO.ex')).items.filter((each) => each.is_verified).map(({ id }) => id)).toEqual([loser.id])
  expect((await listed('q=例え')).items).toMatchObject([{ display_host: '例え.jp' }])
  expect((await listed(`cursor=${(await listed('limit=2')).next_cursor}`)).items).toHaveLength(1)
})

test('links are imported before DNS has moved, and work once the domain is verified', async () => {
  const { zone, env } = await startDnsServer()
  const server = await startTestServer({ ...env, TOKIBA_LINKS_LIMIT_FREE: '1' })
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  const fileOf = (url) => `short link,url\n${HOST}/a1,${url}\n${HOST}/a2,${url}`
  const choices = { domains: { [HOST]: { action: 'register' } } }
  expect((await importLinks(server, ben, fileOf(`${TARGET}/ben`), choices)).counts.imported).toBe(2)
  expect((await importLinks(server, ann, fileOf(TARGET), choices)).counts.imported).toBe(2)
  expect(await followOn(server, HOST, 'a1')).toBe(404)

  const [domain] = (await ann.get('/link-domains')).body.items
  zone[domain.record.name] = [domain.record.value]
  await verify(ann, domain)
  expect([await followOn(server, HOST, 'a1'), await followOn(server, HOST, 'a2')]).toEqual([TARGET, TARGET])
})

test("what an admin does to someone's domain is in the audit log", async ({ server }) => {
  const [ann, admin] = [await server.signUp('ann'), await server.signUp('eve', 'admin')]
  const domain = await addDomain(ann)
  await approve(admin, domain)
  for (const person of [ann, admin]) await person.patch(`/link-domains/${domain.id}`, { root_url: TARGET })
  await approve(admin, domain, false)
  await admin.delete(`/link-domains/${domain.id}`)
  const { items } = (await admin.get('/admin/audit')).body
  expect(items.map(({ actor, action, subject }) => `${actor.username} ${action} ${subject}`).toSorted()).toEqual(
    ['change', 'remove', 'unverify', 'verify'].map((deed) => `eve links.${deed}_domain ${HOST} (@ann)`),
  )
})

test('an account has a limited number of domains', async ({ server }) => {
  const ann = await server.signUp('ann')
  const add = (_, index) => ann.post('/link-domains', { host: `s${index}.example.com` })
  const replies = await Promise.all(Array.from({ length: MAX_DOMAINS + 1 }, add))
  expect(replies.filter(({ status }) => status !== 201).map(outcome)).toEqual([[422, 'too_many_domains']])
})
