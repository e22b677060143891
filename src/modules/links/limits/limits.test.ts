import { expect } from 'vitest'
import { TARGET } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'

const SMALL = { TOKIBA_LINKS_LIMIT_FREE: '2', TOKIBA_LINKS_LIMIT_ADDRESS: '2', TOKIBA_LINKS_LIMIT_PRO: '4' }
const PROXIED = { TOKIBA_TRUST_PROXY: '127.0.0.1' }

const from = (address) => ({ 'x-forwarded-for': address })
const make = (person, address = '192.0.2.1', fields = {}) =>
  person.post('/shorten', { url: TARGET, ...fields }, from(address))
const allowance = async (person, address = '192.0.2.1') => (await person.get('/link-limits', from(address))).body

/** How many of `tries` at once succeed. The others must be refused with 429. */
async function countMade(person, tries, addressOf = () => undefined) {
  const replies = await Promise.all(Array.from({ length: tries }, (_, index) => make(person, addressOf(index))))
  const refused = replies.filter(({ status }) => status !== 200)
  for (const { status, headers } of refused) expect([status, headers.get('retry-after') > 0]).toEqual([429, true])
  return tries - refused.length
}

test('an account and an address each make 100 links an hour; refusals do not count, and admins are exempt', async () => {
  const server = await startTestServer(PROXIED)
  const [ann, ben, admin] = [
    await server.signUp('ann'),
    await server.signUp('ben'),
    await server.signUp('eve', 'admin'),
  ]
  expect(await allowance(ann)).toEqual({
    may_create: true,
    default_domain: new URL(server.app.platform.publicUrl()).host,
    plan: 'free',
    per_hour: 100,
    remaining: 100,
    resets_at: null,
  })
  await make(ann, undefined, { custom_alias: 'sale' })
  expect((await make(ann, undefined, { custom_alias: 'sale' })).status).toBe(409)
  expect((await make(ann, undefined, { url: 'ftp://example.org/' })).status).toBe(400)
  expect(await countMade(ann, 102)).toBe(99)

  expect((await make(ann, '192.0.2.2')).body.detail).toBe('This account may make 100 links an hour')
  expect((await make(ben)).body.detail).toBe('This address may make 100 links an hour')
  expect(await allowance(ben)).toMatchObject({ remaining: 0, resets_at: expect.any(String) })
  expect((await make(ben, '192.0.2.2')).status).toBe(200)
  expect((await allowance(ben, '192.0.2.3')).remaining).toBe(99)
  expect(await allowance(admin)).toMatchObject({ per_hour: null, remaining: null })
  expect((await make(admin)).status).toBe(200)
})

test("a plan or an override sets the account's limit at once, and lifts the address's", async () => {
  const server = await startTestServer(SMALL)
  const [ann, ben, admin] = [
    await server.signUp('ann'),
    await server.signUp('ben'),
    await server.signUp('eve', 'admin'),
  ]
  const set = (person, choice) => admin.put(`/admin/link-plans/${person.id}`, choice)
  const listed = async (query = '') => (await admin.get(`/admin/link-plans${query}`)).body
  await set(ben, { plan: 'pro' })
  expect([await countMade(ben, 5), await countMade(ann, 3)]).toEqual([4, 2])
  await set(ann, { plan: 'free', override_per_hour: 5 })
  expect(await countMade(ann, 4)).toBe(3)
  expect(await listed()).toMatchObject({
    items: [
      { plan: 'pro', per_hour: 4 },
      { user: { username: 'ann' }, override_per_hour: 5, per_hour: 5 },
    ],
    plans: { free: 2, pro: 4, enterprise: 10_000 },
  })
  expect((await listed(`?cursor=${(await listed('?limit=1')).next_cursor}`)).items).toMatchObject([{ per_hour: 5 }])

  await set(ben, { plan: 'enterprise', override_per_hour: 0 })
  expect([await countMade(ben, 1), (await allowance(ben)).remaining]).toEqual([0, 0])
  await set(ann, { plan: 'free' })
  expect((await listed()).items).toHaveLength(1)
  expect((await listed('?q=ann')).items).toMatchObject([{ plan: 'free', override_per_hour: null, per_hour: 2 }])
  expect((await admin.get('/admin/audit?limit=2')).body.items).toMatchObject([
    { actor: { username: 'eve' }, action: 'links.set_plan', subject: '@ann (free)' },
    { subject: '@ben (enterprise, 0/h)' },
  ])
  expect((await set(ann, { plan: 'gold' })).body.errors).toMatchObject([{ field: 'plan' }])
  expect((await set({ id: 'nobody' }, { plan: 'pro' })).status).toBe(404)
})

test('bulk creation counts each link that it makes', async () => {
  const server = await startTestServer({ TOKIBA_LINKS_LIMIT_FREE: '5' })
  const ann = await server.signUp('ann')
  const bulk = (urls) => ann.post('/shorten/bulk', { items: urls.map((url) => ({ url })) })
  await bulk([TARGET, 'ftp://example.org/', TARGET])
  expect((await allowance(ann)).remaining).toBe(3)
  await bulk(Array(4).fill(TARGET))
  expect((await ann.get('/links')).body.items).toHaveLength(5)
})

test('guests make links only where that is on, and a forwarded address counts only from a trusted proxy', async () => {
  const server = await startTestServer({ ...SMALL, TOKIBA_TRUST_PROXY: '192.0.2.200' })
  const { guest } = server
  expect([(await allowance(guest)).may_create, (await make(guest)).status]).toEqual([false, 401])

  await server.restart({ TOKIBA_LINKS_ANONYMOUS: 'on' })
  expect(await allowance(guest)).toMatchObject({ may_create: true, plan: null, remaining: 2 })
  expect(await countMade(guest, 3, (index) => `192.0.2.${index}`)).toBe(2)

  await server.restart(PROXIED)
  expect(await countMade(guest, 3, (index) => `192.0.2.${index}`)).toBe(3)
  expect(await countMade(guest, 3, (index) => `192.0.2.${index}, 198.51.100.1`)).toBe(2)
  expect(await countMade(guest, 3, (index) => `2001:db8::${index}`)).toBe(2)

  await server.restart({ TOKIBA_RATE_LIMITS: 'off' })
  expect([await countMade(guest, 3), (await allowance(guest)).per_hour]).toEqual([3, null])
})
