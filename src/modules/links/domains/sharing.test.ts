import { expect } from 'vitest'
import { addDomain, addVerifiedDomain, followOn, HOST, share } from '../../../../test/harness/domains.ts'
import { shorten, TARGET } from '../../../../test/harness/links.ts'
import { test } from '../../../../test/harness/server.ts'

const keysOf = async (person, query = '') =>
  (await person.get(`/links${query}`)).body.items.map((link) => link.short_key).toSorted()

/** Ann's domain, shared with Ben. Each has a link on it, and Ben has one more elsewhere. */
async function withColleague(server) {
  const [ann, ben, admin] = [
    await server.signUp('ann'),
    await server.signUp('ben'),
    await server.signUp('eve', 'admin'),
  ]
  const domain = await addVerifiedDomain(ann, admin)
  expect((await ben.post('/shorten', { url: TARGET, domain: HOST })).status).toBe(422)
  await share(ann, domain, ben)
  await shorten(ann, { domain: HOST, custom_alias: 'anns' })
  await shorten(ben, { domain: HOST, custom_alias: 'bens' })
  await shorten(ben, { custom_alias: 'mine' })
  return { ann, ben, admin, domain, path: `/link-domains/${domain.id}` }
}

test('colleagues manage all links of a domain, but not the domain', async ({ server }) => {
  const { ann, ben, admin, path } = await withColleague(server)
  expect(await keysOf(ben, `?domain=${HOST}`)).toEqual(['anns', 'bens'])
  expect((await ben.patch(`/links/anns?domain=${HOST}`, { title: 'Seen' })).status).toBe(200)
  expect((await ann.get('/stats/mine')).status).toBe(404)
  expect((await ben.get('/link-domains')).body.items).toMatchObject([{ role: 'colleague', owner: { username: 'ann' } }])
  const refused = [
    await ben.patch(path, { root_url: TARGET }),
    await ben.delete(`${path}?with_links=true`),
    await ben.put(`${path}/colleagues/eve`),
    await ben.delete(`${path}/colleagues/ann`),
    await admin.put(`${path}/colleagues/eve`),
  ]
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403])

  expect((await ann.put(`${path}/colleagues/@BEN`)).body.colleagues).toMatchObject([{ username: 'ben' }])
  expect((await ann.put(`${path}/colleagues/nobody`)).body.code).toBe('user_not_found')
  expect((await ann.put(`${path}/colleagues/ann`)).body.errors).toMatchObject([{ code: 'colleague_is_owner' }])
  const { id } = await addDomain(ann, 'new.example.com')
  expect((await ann.put(`/link-domains/${id}/colleagues/ben`)).body.errors).toMatchObject([
    { code: 'domain_unverified' },
  ])
})

test.for(['ann', 'ben'])(
  "when %s ends the sharing, the colleague's links go on as the owner's",
  async (who, { server }) => {
    const { ann, ben, path } = await withColleague(server)
    expect((await { ann, ben }[who].delete(`${path}/colleagues/ben`)).status).toBe(204)
    expect((await ben.post('/shorten', { url: TARGET, domain: HOST })).status).toBe(422)
    await server.drain()
    for (const key of ['anns', 'bens']) expect((await ben.delete(`/links/${key}?domain=${HOST}`)).status).toBe(404)
    expect([await keysOf(ann), await keysOf(ben)]).toEqual([['anns', 'bens'], ['mine']])
    expect(await followOn(server, HOST, 'bens')).toBe(TARGET)
  },
)

test('a domain goes with its links only when that is asked for, and their keys stay taken', async ({ server }) => {
  const { ann, ben, admin, path } = await withColleague(server)
  await ann.post('/shorten/bulk', { items: Array(25).fill({ url: TARGET, domain: HOST }) })
  expect((await ann.delete(path)).body.code).toBe('domain_in_use')
  await server.stopJobs()
  expect((await ann.delete(`${path}?with_links=true`)).status).toBe(204)
  expect(await followOn(server, HOST, 'anns')).toBe(404)
  expect((await ben.get('/link-domains')).body.items).toEqual([])

  await addVerifiedDomain(ann, admin)
  await shorten(ann, { domain: HOST, custom_alias: 'anew' })
  await server.restart()
  await server.drain()
  expect([await keysOf(ann), await keysOf(ben)]).toEqual([['anew'], ['mine']])
  expect(await followOn(server, HOST, 'anns')).toBe(410)
  expect((await ann.post('/shorten', { url: TARGET, domain: HOST, custom_alias: 'anns' })).status).toBe(409)
})

test('a former colleague loses their links there at once, before they are handed over', async ({ server }) => {
  const { ann, ben, path } = await withColleague(server)
  await server.stopJobs()
  await ann.delete(`${path}/colleagues/ben`)
  const link = `/links/bens?domain=${HOST}`
  const replies = [await ben.get(link), await ben.patch(link, { url: `${TARGET}?mine` }), await ben.delete(link)]
  expect(replies.map(({ status }) => status)).toEqual([404, 404, 404])
})
