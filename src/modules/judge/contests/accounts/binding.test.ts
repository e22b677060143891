import { expect } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { contestAccount } from '../../../../../test/harness/contest-accounts.ts'
import { judgeOf, storeContest } from '../../../../../test/harness/contests.ts'
import { startTestServer, test } from '../../../../../test/harness/server.ts'

import { BROWSER_HEADER } from '../../../../contracts/accounts.ts'

const UNBOUND = { by_address: false, by_device: false, by_login: false }

async function bind(server, rule) {
  const olga = await server.signUp('olga', 'admin')
  const contest = await storeContest(server, olga)
  const path = `/contests/${contest.id}/accounts`
  const seat = await contestAccount(server, contest, 'seat1')
  const setRule = async (parts) => expectStatus(await olga.put(`${path}/binding`, { ...UNBOUND, ...parts }), 200)
  await setRule(rule)
  return {
    ...{ olga, contest, path, seat, setRule },
    release: async () => expectStatus(await olga.post(`${path}/release`, { user_ids: [seat.id] }), 200),
    logIn: (headers) => server.guest.post('/auth/login', { username: 'seat1', password: seat.password }, headers),
  }
}

const from = (addresses) => ({ 'x-forwarded-for': addresses })
const bearer = ({ body }) => ({ authorization: `Bearer ${body.access_token}` })

test('an account works only from its first address, whatever a client adds to the header, until it is released', async () => {
  const server = await startTestServer({ TOKIBA_TRUST_PROXY: '127.0.0.1' })
  const { olga, contest, path, seat, release, logIn } = await bind(server, { by_address: true })
  const [desk, home] = ['192.0.2.1', '192.0.2.2']
  const login = await logIn(from(desk))
  const statusFrom = async (addresses) => (await server.as(bearer(login)).get('/me', from(addresses))).status
  expect([await statusFrom(desk), await statusFrom(home), await statusFrom(`${desk}, ${home}`)]).toEqual([
    200, 403, 403,
  ])
  expect((await logIn(from(home))).body.code).toBe('bound_elsewhere')
  const refresh = (address) => server.guest.post('/auth/refresh', login.body, from(address))
  expect([(await refresh(home)).status, (await refresh(desk)).status]).toEqual([403, 200])
  expect((await olga.get(path)).body.items[0].binding.address).toBe(desk)

  const { checkPassword, recheck } = server.app.accounts
  await expect(checkPassword('seat1', seat.password, home)).rejects.toThrow(/another address/)
  expect(await checkPassword('seat1', 'not the password', desk)).toBeUndefined()
  const basic = await checkPassword('seat1', seat.password, `::ffff:${desk}`)
  expect((await recheck(basic)).user.id).toBe(seat.id)

  await release()
  expect(await statusFrom(desk)).toBe(401)
  expect([(await logIn(from(home))).status, (await logIn(from(desk))).status]).toEqual([200, 403])
  expect(await recheck(basic)).toBeUndefined()
  expect((await olga.get('/admin/audit')).body.items[0]).toMatchObject({ action: 'judge.contest-release-accounts' })

  const judge = await contestAccount(server, contest, 'judge1', { role: 'judge' })
  for (const address of [desk, home]) expect((await judge.get('/me', from(address))).status).toBe(200)
  const judgesBasic = await checkPassword('judge1', judge.password, home)
  await olga.post(`${path}/reset`, { user_ids: [judge.id] })
  expect(await recheck(judgesBasic)).toBeUndefined()
})

test('the view cookie, the live stream and HTTP Basic are bound like a token', async () => {
  const server = await startTestServer({ TOKIBA_TRUST_PROXY: '127.0.0.1' })
  const { contest, seat, setRule, logIn } = await bind(server, { by_address: true })
  const [desk, home] = [from('192.0.2.1'), from('192.0.2.1, 192.0.2.2')]
  const cookies = (await logIn({ ...desk, [BROWSER_HEADER]: '1' })).headers.getSetCookie()
  const cookie = (...names) => ({
    cookie: names.map((name) => cookies.find((each) => each.startsWith(`tokiba_${name}=`)).split(';')[0]).join('; '),
  })
  const basic = { authorization: `Basic ${btoa(`seat1:${seat.password}`)}` }
  const statuses = (...callers) =>
    Promise.all(callers.map(async (each) => (await server.as(each).get(`/clics/contests/${contest.id}`)).status))
  for (const credential of [cookie('view'), basic])
    expect(await statuses({ ...credential, ...desk }, { ...credential, ...home })).toEqual([200, 403])
  await expect(server.as({ ...cookie('view'), ...home }).live(`contest:${contest.id}`)).rejects.toThrow(/403/)
  const stream = await server.as({ ...cookie('view'), ...desk }).live(`contest:${contest.id}`)
  await stream.close()

  await setRule({ by_device: true })
  expect(await statuses(cookie('view', 'device'), cookie('view'), basic)).toEqual([200, 403, 403])
})

test.for([
  ['no proxy is trusted', {}],
  ['another proxy is trusted', { TOKIBA_TRUST_PROXY: '192.0.2.200' }],
])('a forwarding header does not choose the address when %s', async ([, settings]) => {
  const server = await startTestServer(settings)
  const { olga, path, logIn } = await bind(server, { by_address: true })
  await logIn({ ...from('192.0.2.1'), forwarded: 'for=192.0.2.1', 'x-real-ip': '192.0.2.1' })
  expect((await olga.get(path)).body.items[0].binding.address).toBe('127.0.0.1')
})

test("a token is useless without its device's cookie, which outlives logging out", async ({ server }) => {
  const { release, logIn } = await bind(server, { by_device: true })
  const login = await logIn()
  const device = { cookie: login.headers.getSetCookie()[0].split(';')[0] }
  const client = server.as(bearer(login))
  expect([(await client.get('/me', device)).status, (await client.get('/me')).status]).toEqual([200, 403])
  await server.guest.post('/auth/logout', login.body)
  expect([(await logIn()).status, (await logIn(device)).status]).toEqual([403, 200])
  await release()
  expect([(await logIn()).status, (await logIn(device)).status]).toEqual([200, 403])
})

test('one login wins a race, survives a refresh and is not handed on by logging out', async ({ server }) => {
  const { contest, seat, setRule, release, logIn } = await bind(server, {})
  const stream = await seat.live(`contest:${contest.id}`)
  await setRule({ by_login: true })
  const racing = await Promise.all([logIn(), logIn(), logIn()])
  expect(racing.map(({ status }) => status).toSorted()).toEqual([200, 403, 403])

  judgeOf(server).contestTopics.everyone.publish(contest.id, { kind: 'clarifications' })
  await stream.ended
  expect(stream.events.map(({ data }) => data.kind)).not.toContain('clarifications')

  const renewed = await server.guest.post('/auth/refresh', racing.find(({ status }) => status === 200).body)
  expect((await server.as(bearer(renewed)).get('/me')).status).toBe(200)
  await server.guest.post('/auth/logout', renewed.body)
  expect((await logIn()).status).toBe(403)
  await release()
  expect((await logIn()).status).toBe(200)
  await setRule({})
  await setRule({ by_login: true })
  expect((await logIn()).status).toBe(200)
})

test('wrong guesses from the same room do not lock a generated password out', async ({ server }) => {
  const { logIn } = await bind(server, {})
  const guess = () => server.guest.post('/auth/login', { username: 'seat1', password: 'a wrong guess' })
  const guesses = await Promise.all(Array.from({ length: 15 }, guess))
  expect(new Set(guesses.map(({ status }) => status))).toEqual(new Set([401]))
  expect((await logIn()).status).toBe(200)
})

test("confining an ordinary account confines the logins and keys that it has, and no contest's organiser controls it", async ({
  server,
}) => {
  const ann = await server.signUp('ann')
  const key = server.as({ 'x-api-key': (await ann.post('/me/api-keys', { name: 'script' })).body.api_key })
  const { db } = server.app.platform
  await db.transaction(async (tx) => {
    await tx.updateTable('users').set({ confinement: 'exam:1' }).execute()
    await server.app.accounts.confinements.retire(tx, 'exam:1', [ann.id])
  })
  for (const caller of [ann, key]) {
    expect([(await caller.get('/me')).status, (await caller.get('/feed')).status]).toEqual([200, 403])
  }
})
