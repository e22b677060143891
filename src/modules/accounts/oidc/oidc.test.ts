import { expect, test } from 'vitest'
import { expectStatus, personOf } from '../../../../test/harness/client.ts'
import { startMailServer } from '../../../../test/harness/mail.ts'
import { startWithProvider } from '../../../../test/harness/oidc.ts'
import { checkSignIn } from '../../../app/doctor-sign-in.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import { readSettings } from '../../../platform/config/settings.ts'
import { toProfile } from './profile.ts'

const HANA = { name: '山田 花子', preferred_username: 'hana@school.example', email: 'Hana@school.example' }
const as = (server, reply) => personOf(() => server.url, expectStatus(reply, 201))

async function afterLogout(server) {
  const { headers } = await server.as({ 'x-tokiba-browser': '1' }).post('/auth/logout', {})
  return server.as({
    cookie: headers
      .getSetCookie()
      .map((line) => line.split(';')[0])
      .join('; '),
  })
}

test('a newcomer chooses a name, and is then known by the subject alone, never by a name or an address', async () => {
  const mail = await startMailServer()
  const people = {
    s1: { ...HANA, email_verified: true },
    s2: { ...HANA, email_verified: true },
    s3: { email: 'other@school.example', email_verified: false },
  }
  const { server, provider } = await startWithProvider(people, mail.env)
  expect((await server.guest.get('/site')).body.oidc).toEqual({ name: 'Campus ID', registration: 'open' })
  const { newcomer } = (await provider.logIn('s1')).body
  expect(newcomer).toMatchObject({ username: 'hana', display_name: '山田 花子' })
  const hana = as(server, await server.guest.post('/auth/oidc/register', newcomer))
  expect(hana.session.user).toMatchObject({ role: 'user', has_password: false })
  expect((await hana.get('/me/email')).body.address).toBe(HANA.email)
  const twice = await server.guest.post('/auth/oidc/register', { ...newcomer, username: 'twin' })
  expect(twice.body.code).toBe('oidc_identity_taken')
  expect(await server.app.accounts.directory.findByName('twin')).toBeUndefined()

  people.s1 = { name: 'Renamed' }
  expect((await provider.logIn('s1')).body.session.user.id).toBe(hana.id)
  expect((await provider.register('s2')).body.code).toBe('username_taken')
  for (const subject of ['s2', 's3']) {
    const other = as(server, await provider.register(subject, { username: subject }))
    expect((await other.get('/me/email')).body.address).toBeNull()
  }

  await server.guest.post('/auth/forgot-password', { address: HANA.email })
  expect(await mail.take(server)).toMatchObject([{ subject: 'Logging in to Tokiba', token: undefined }])
})

test('an answer counts once, in time, and only for the browser that asked', async () => {
  const { server, provider } = await startWithProvider({}, { TOKIBA_OIDC_CLIENT_AUTH: 'basic' })
  const start = () => server.guest.post('/auth/oidc/start')
  const trip = async (subject = 's1') => provider.visit(await start(), subject)
  const outcome = async (body) => (await server.guest.post('/auth/oidc/finish', body)).body.code ?? 'accepted'
  provider.isDown = true
  expect((await start()).body.code).toBe('oidc_unavailable')
  expect((await checkSignIn(readSettings(server.env)))[1].status).toBe('warning')
  provider.isDown = false
  expect((await checkSignIn(readSettings(server.env)))[1]).toMatchObject({
    status: 'ok',
    detail: expect.stringMatching(/login\/oidc$/),
  })

  const [mine, theirs] = [await trip(), await trip('s2')]
  expect(await outcome({ ...mine, query: theirs.query })).toBe('oidc_failed')
  const theirCode = new URLSearchParams(mine.query)
  theirCode.set('code', new URLSearchParams(theirs.query).get('code'))
  expect(await outcome({ ...mine, query: String(theirCode) })).toBe('oidc_failed')
  const otherNonce = await start()
  otherNonce.body.url = otherNonce.body.url.replace('nonce=', 'nonce=x')
  expect(await outcome(await provider.visit(otherNonce, 's1'))).toBe('oidc_failed')
  expect(await outcome({ ...mine, flow: 'made up' })).toBe('oidc_expired')
  expect(await outcome(await trip(''))).toBe('oidc_denied')
  expect([await outcome(mine), await outcome(mine)]).toEqual(['accepted', 'oidc_failed'])
  expect([await outcome(mine), await outcome(mine)]).toEqual(['oidc_failed', 'rate_limited'])
  expect(await outcome(await trip())).toBe('accepted')
  expect(JSON.stringify(server.logs)).not.toContain(theirCode.get('code'))

  const [late, { newcomer }] = [await trip(), (await provider.logIn('s1')).body]
  server.clock.advance(15 * MINUTE_MS)
  expect(await outcome(late)).toBe('oidc_expired')
  expect((await server.guest.post('/auth/oidc/register', { ...newcomer, username: 'ann' })).body.code).toBe(
    'oidc_expired',
  )
})

test('registration, suspension and confinement hold as they do for a password', async () => {
  const { server, provider } = await startWithProvider({ s1: HANA }, { TOKIBA_REGISTRATION: 'invite' })
  const admin = await server.signUp('root', 'admin')
  expect((await provider.register('s1')).body.code).toBe('invitation_required')
  const invitation = (await admin.post('/admin/invitations', { role: 'setter' })).body.token
  const hana = as(server, await provider.register('s1', { invitation }))
  expect(hana.session.user.role).toBe('setter')
  expect((await admin.get('/admin/audit')).body.items[0]).toMatchObject({
    action: 'site.create_setter',
    subject: '@hana',
  })
  await admin.patch(`/admin/users/${hana.id}`, { is_suspended: true, reason: 'Spam' })
  expect((await provider.logIn('s1')).body).toMatchObject({ code: 'account_suspended', errors: [{ message: 'Spam' }] })
  await admin.patch(`/admin/users/${hana.id}`, { is_suspended: false })

  await server.app.platform.db.transaction(async (tx) => {
    const confined = { confined_to: 'exam:1', confined_until: server.clock.now() + 60 * MINUTE_MS }
    await tx.updateTable('users').set(confined).where('id', '=', hana.id).execute()
    await tx
      .insertInto('binding_rules')
      .values({ confinement: 'exam:1', by_address: 0, by_device: 1, by_login: 0 })
      .execute()
    await tx.insertInto('bindings').values({ user_id: hana.id }).execute()
  })
  const first = await provider.logIn('s1')
  expect(first.body.session.user.confinement).toBe('exam:1')
  expect((await provider.logIn('s1')).body.code).toBe('bound_elsewhere')
  const sameDevice = server.as({ cookie: first.headers.getSetCookie()[0].split(';')[0] })
  expect((await provider.logIn('s1', sameDevice)).status).toBe(200)
})

test.for([
  [{ TOKIBA_REGISTRATION: 'closed' }, 403],
  [{ TOKIBA_REGISTRATION: 'closed', TOKIBA_OIDC_REGISTRATION: 'open' }, 201],
])('with %o, a newcomer gets %i', async ([settings, status]) => {
  const { provider } = await startWithProvider({ s1: HANA }, settings)
  expect((await provider.register('s1')).status).toBe(status)
})

test('linking and unlinking need proof, only its login finishes a link, and the last way in stays', async () => {
  const { server, provider } = await startWithProvider({ s2: HANA })
  const [ann, ben, admin] = [
    await server.signUp('ann'),
    await server.signUp('ben'),
    await server.signUp('root', 'admin'),
  ]
  expect((await ann.post('/me/oidc/start', { current_password: 'a guess' })).status).toBe(422)
  const back = await provider.visit(await ann.post('/me/oidc/start', { current_password: ann.password }), 's1')
  expect((await ben.post('/me/oidc/finish', back)).body.code).toBe('oidc_expired')
  expect((await server.guest.post('/auth/oidc/finish', back)).body.code).toBe('oidc_expired')
  expectStatus(await ann.post('/me/oidc/finish', back), 200)
  expect((await provider.logIn('s1')).body.session.user.id).toBe(ann.id)
  expect((await provider.link(ben, 's1')).body.code).toBe('oidc_identity_taken')
  for (const proof of [{}, { current_password: 'a guess' }])
    expectStatus(await ann.post('/me/oidc/removal', proof), 422)
  expect((await ann.get('/me/oidc')).body).toEqual({ is_linked: true })
  expectStatus(await ann.post('/me/oidc/removal', { current_password: ann.password }), 204)
  expect((await ann.get('/me/oidc')).body).toEqual({ is_linked: false })

  expectStatus(await provider.link(ben, 's1'), 200)
  expectStatus(await admin.post(`/admin/users/${ben.id}/password`), 200)
  expect((await provider.logIn('s1')).body.session).toBeUndefined()

  const hana = as(server, await provider.register('s2'))
  expect((await hana.post('/me/oidc/removal', {})).body.code).toBe('last_way_in')
  server.clock.advance(10 * MINUTE_MS)
  const first = { new_password: 'my first password' }
  expect((await hana.put('/me/password', first)).body.code).toBe('fresh_login_required')
  const fresh = personOf(() => server.url, (await provider.logIn('s2', await afterLogout(server))).body.session)
  expectStatus(await fresh.put('/me/password', first), 200)
  const again = await server.logIn('hana', first.new_password)
  expect((await again.get('/me/oidc')).body.is_linked).toBe(true)
  await server.restart({ TOKIBA_OIDC_ISSUER: `${provider.issuer}/another` })
  expect((await again.get('/me/oidc')).body.is_linked).toBe(false)
})

test('a login is fresh proof only if the provider says that it has just asked', async () => {
  const { server, provider } = await startWithProvider({ s1: HANA })
  expectStatus(await provider.register('s1'), 201)
  const loggedOut = await afterLogout(server)
  const promptOf = async (client) =>
    new URL((await client.post('/auth/oidc/start')).body.url).searchParams.get('prompt')
  expect([await promptOf(server.guest), await promptOf(loggedOut)]).toEqual([null, 'login'])
  async function prove(client) {
    const hana = personOf(() => server.url, expectStatus(await provider.logIn('s1', client), 200).session)
    return (await hana.post('/me/email/removal', {})).body?.code ?? 'accepted'
  }
  expect([await prove(server.guest), await prove(loggedOut)]).toEqual(['fresh_login_required', 'accepted'])
  provider.loginAgeMs = 11 * MINUTE_MS
  expect(await prove(loggedOut)).toBe('fresh_login_required')
})

test("the account's address is told of a new link, which outlasts a change of password", async () => {
  const mail = await startMailServer()
  const { server, provider } = await startWithProvider({}, mail.env)
  const ann = await server.signUp('ann')
  await ann.put('/me/email', { address: 'ann@school.example', current_password: ann.password })
  expectStatus(await server.guest.post('/auth/verify-email', { token: (await mail.take(server))[0].token }), 200)
  expectStatus(await provider.link(ann, 's1'), 200)
  expect(await mail.take(server)).toMatchObject([
    { to: 'ann@school.example', subject: 'A new way to log in to Tokiba' },
  ])
  expectStatus(await ann.put('/me/password', { current_password: ann.password, new_password: 'another one' }), 200)
  expect((await provider.logIn('s1')).body.session.user.id).toBe(ann.id)
})

test.for([
  [{ preferred_username: 'me', name: 'José Núñez' }, { username: 'Jose-Nunez' }],
  [
    { name: '花\0子', nickname: 7 },
    { username: '', displayName: '花 子' },
  ],
  [{ email: 'a@b.example', email_verified: 'false' }, { email: undefined }],
  [{ email: 'a@b.example, c@d.example', email_verified: true }, { email: undefined }],
])('the claims %j give %j', ([claims, profile]) => {
  expect(toProfile(claims)).toMatchObject(profile)
})
