import { expect } from 'vitest'
import { addDomain, addVerifiedDomain, approve, followOn, HOST } from '../../../../test/harness/domains.ts'
import { follow, shorten, TARGET } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'

const [HOME, LOST, ELSEWHERE] = ['home', 'lost', 'elsewhere'].map((path) => `https://example.org/${path}`)

/** The alias `sale` leads to TARGET on the custom domain, and to ELSEWHERE on the default one. */
async function withDomain(settings) {
  const server = await startTestServer(settings)
  const admin = await server.signUp('eve', 'admin')
  const domain = await addVerifiedDomain(admin, admin)
  await shorten(admin, { custom_alias: 'sale', domain: HOST })
  await shorten(admin, { custom_alias: 'sale', url: ELSEWHERE })
  await shorten(admin, { custom_alias: 'only', url: ELSEWHERE })
  const visit = (host, ...paths) => Promise.all(paths.map((path) => followOn(server, host, path)))
  return { server, admin, domain, visit }
}

test('a domain has its own keys, and its own targets for the root and for unknown keys', async () => {
  const { server, admin, domain, visit } = await withDomain()
  const change = (body) => admin.patch(`/link-domains/${domain.id}`, body)
  expect(await visit('GO.example.com.:8443', 'sale', 'only', '')).toEqual([TARGET, 404, 404])
  expect(await follow(server, 'sale')).toBe(ELSEWHERE)

  await change({ not_found_url: ` ${LOST} ` })
  expect(await visit(HOST, 'only', '')).toEqual([LOST, LOST])
  await change({ root_url: HOME })
  expect(await visit(HOST, 'only', '', '?utm=1')).toEqual([LOST, HOME, HOME])
  expect(await follow(server, 'none')).toBe(404)

  await admin.put('/admin/link-domains/default', { not_found_url: ELSEWHERE })
  await change({ not_found_url: null })
  await server.restart()
  expect(await visit(HOST, 'none', '')).toEqual([404, HOME])
  expect([await follow(server, 'none'), await follow(server, '')]).toEqual([ELSEWHERE, '/app/'])
  expect((await admin.get('/admin/link-domains/default')).body).toEqual({ not_found_url: ELSEWHERE })
})

test('those targets are checked like any other, and cannot loop', async () => {
  const { server, admin } = await withDomain()
  const { id } = await addDomain(admin, 'new.example.com')
  for (const [root_url, code] of [
    ['javascript:alert(1)', 'url_scheme'],
    ['https://ann:secret@example.org/', 'url_credentials'],
    ['nowhere', 'url_format'],
    ['https://new.example.com/', 'url_loop'],
    [`http://${HOST}./`, 'url_loop'],
    [`${server.url}/none`, 'url_loop'],
  ]) {
    const { body } = await admin.patch(`/link-domains/${id}`, { root_url })
    expect(body.errors, root_url).toMatchObject([{ field: 'root_url', code }])
  }
  expect((await admin.put('/admin/link-domains/default', { not_found_url: `${server.url}/none` })).status).toBe(400)
  expect((await admin.post('/shorten', { url: `https://${HOST}/sale` })).status).toBe(400)
})

test('a verified domain serves no app, API, metrics or login; an admin can undo that', async () => {
  const { server, admin, domain, visit } = await withDomain()
  const paths = ['app', 'app/login', '%61pp/', 'api/v1/me', 'v1/me', 'api/v1/docs', 'metrics', 'healthz', 'readyz']
  const asAdmin = () => Promise.all(paths.map((path) => followOn(server, HOST, path, { headers: admin.headers })))
  const logIn = () => followOn(server, HOST, 'api/v1/auth/login', { method: 'POST' })
  expect(await asAdmin()).toEqual(paths.map(() => 404))
  expect([await logIn(), ...(await visit(HOST, 'robots.txt'))]).toEqual([404, 200])
  const ask = async (host) => (await server.guest.get(`/link-domains/ask?domain=${host}`)).status
  expect([await ask(HOST), await ask('other.example.com')]).toEqual([204, 404])

  await approve(admin, domain, false)
  expect(await asAdmin()).not.toContain(404)
  expect([await logIn(), await ask(HOST), ...(await visit(HOST, 'sale'))]).toEqual([422, 404, 404])
})

test.for(['unverified', 'removed'])("a domain that is %s does not serve the default domain's aliases", async (how) => {
  const { server, admin, domain, visit } = await withDomain()
  const [claimed, unused] = ['claimed.example.com', 'unused.example.com']
  await addDomain(admin, claimed)
  await shorten(admin, { domain: claimed })
  for (const each of [domain, await addVerifiedDomain(admin, admin, unused)]) {
    await (how === 'removed' ? admin.delete(`/link-domains/${each.id}?with_links=true`) : approve(admin, each, false))
  }
  const visitAll = () => Promise.all([HOST, claimed, unused].map((host) => followOn(server, host, 'sale')))
  expect(await visitAll()).toEqual([404, ELSEWHERE, ELSEWHERE])
  await server.restart()
  expect(await visitAll()).toEqual([404, ELSEWHERE, ELSEWHERE])
  await shorten(admin, { url: `https://${HOST}/an-ordinary-target-again` })

  const ben = await server.signUp('ben')
  await addVerifiedDomain(ben, admin)
  await shorten(ben, { domain: HOST, custom_alias: 'only', url: HOME })
  await server.restart()
  expect(await visit(HOST, 'sale', 'only')).toEqual([404, HOME])
})

test('a forwarded host counts only from a trusted proxy', async () => {
  const { server, admin } = await withDomain({ TOKIBA_TRUST_PROXY: '192.0.2.1' })
  const via = (host) => ({ 'x-forwarded-host': host })
  expect(await follow(server, 'sale', via(HOST))).toBe(ELSEWHERE)
  expect(await followOn(server, HOST, 'healthz', { headers: via('tokiba.example.com') })).toBe(404)
  await server.restart({ TOKIBA_TRUST_PROXY: '127.0.0.1' })
  // Puts the default domain's link in the process's cache.
  expect(await follow(server, 'sale')).toBe(ELSEWHERE)
  expect(await follow(server, 'sale', via(HOST))).toBe(TARGET)
  expect((await admin.get('/me', via(HOST))).status).toBe(404)

  const { id, host } = await addDomain(admin, 'campus.example.com')
  const lockOut = await admin.patch(`/admin/link-domains/${id}`, { is_verified: true }, via(host))
  expect(lockOut.body.errors).toMatchObject([{ code: 'host_is_site' }])
})

test('when the site moves onto a custom domain, it works there and no link is lost', async () => {
  const { server, admin, visit } = await withDomain()
  await server.restart({ TOKIBA_PUBLIC_URL: `https://${HOST}` })
  expect(await visit(HOST, '', 'healthz', 'sale', 'only')).toEqual(['/app/', 200, TARGET, ELSEWHERE])

  const [{ name, is_usable }] = (await admin.get('/link-domains')).body.items
  expect([is_usable, (await admin.post('/shorten', { url: TARGET, domain: name })).status]).toEqual([false, 422])
  const { domain } = (await admin.get('/links')).body.items.find((link) => link.original_url === TARGET)
  await admin.patch(`/links/sale?domain=${domain}`, { url: HOME })
  expect((await admin.get(`/stats/sale?domain=${HOST}`)).body.original_url).toBe(ELSEWHERE)

  await server.restart({ TOKIBA_PUBLIC_URL: 'https://new.example.com' })
  expect(await visit(HOST, 'healthz', 'sale')).toEqual([404, HOME])
  expect(await visit('new.example.com', 'sale')).toEqual([ELSEWHERE])
})
