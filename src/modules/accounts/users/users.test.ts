import { describe, expect } from 'vitest'
import { PASSWORD } from '../../../../test/harness/client.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { DAY_MS, HOUR_MS } from '../../../platform/clock.ts'

const register = (server, username, more) =>
  server.guest.post('/auth/register', { username, password: PASSWORD, ...more })

describe('registration', () => {
  test('gives tokens that work, and the first visitor is no admin whatever they ask', async ({ server }) => {
    const { status, body } = await register(server, 'Ann.B', { role: 'admin' })
    expect([status, typeof body.refresh_token]).toEqual([201, 'string'])
    const me = await server.as({ authorization: `Bearer ${body.access_token}` }).get('/me')
    expect(me.body).toEqual({
      id: body.user.id,
      username: 'Ann.B',
      display_name: 'Ann.B',
      role: 'user',
      has_password: true,
      confinement: null,
    })
    expect((await server.guest.get('/site')).body.needs_setup).toBe(true)
  })

  test('of people racing for one name in any case, exactly one gets it', async ({ server }) => {
    const replies = await Promise.all(['ann', 'Ann', 'ANN'].map((name) => register(server, name)))
    expect(replies.map((reply) => reply.status).toSorted()).toEqual([201, 409, 409])
  })

  test('a bad username or password is refused at its field', async ({ server }) => {
    for (const name of ['a', 'me', 'ME', '_ann', 'a b', 'ann\n', '太郎', 'a'.repeat(33), 7]) {
      expect((await register(server, name)).body.errors?.[0].field, String(name)).toBe('username')
    }
    for (const password of ['1234567', '🔑🔑🔑🔑', 'x'.repeat(1025)]) {
      expect((await register(server, 'ann', { password })).body.errors?.[0].field).toBe('password')
    }
  })

  test('the database holds an Argon2id hash, and no password, token or key', async ({ server }) => {
    await register(server, 'ben')
    const ann = await server.signUp('ann', 'admin')
    const key = (await ann.post('/me/api-keys', { name: 'script' })).body.api_key
    const invitation = (await ann.post('/admin/invitations')).body.token
    const tables = ['credentials', 'logins', 'refresh_tokens', 'api_keys', 'invitations']
    const stored = JSON.stringify(
      await Promise.all(tables.map((t) => server.app.platform.db.primary.selectFrom(t).selectAll().execute())),
    )
    expect(stored).toContain('$argon2id$v=19$m=19456,t=2,p=1$')
    for (const secret of [PASSWORD, ann.session.refresh_token, key, invitation]) expect(stored).not.toContain(secret)
  })
})

describe('the set-up link', () => {
  test('makes one admin, even when registration is closed and two links race', async () => {
    const server = await startTestServer({ TOKIBA_REGISTRATION: 'closed' })
    const links = [await server.app.accounts.issueSetupLink(), await server.app.accounts.issueSetupLink()]
    expect(links[0].url).toBe(`${server.url}/app/setup#${links[0].token}`)
    expect((await register(server, 'eve')).body.code).toBe('registration_closed')
    expect((await register(server, 'eve', { invitation: 'a guess' })).body.code).toBe('invitation_invalid')
    const replies = await Promise.all(
      [0, 0, 1].map((n, who) => register(server, `user${who}`, { invitation: links[n].token })),
    )
    expect(replies.map(({ body }) => body.user?.role ?? body.code).toSorted()).toEqual([
      'admin',
      'invitation_invalid',
      'invitation_invalid',
    ])
    expect(await server.app.accounts.issueSetupLink()).toBeUndefined()
  })

  test('survives a taken name, and expires after an hour', async ({ server }) => {
    await server.signUp('ann')
    const old = await server.app.accounts.issueSetupLink()
    server.clock.advance(HOUR_MS)
    expect((await register(server, 'ben', { invitation: old.token })).body.code).toBe('invitation_invalid')
    const invitation = (await server.app.accounts.issueSetupLink()).token
    expect((await register(server, 'ann', { invitation })).status).toBe(409)
    expect((await register(server, 'ben', { invitation })).body.user.role).toBe('admin')
  })
})

describe('an invitation', () => {
  const invite = async (admin, role) => ({ invitation: (await admin.post('/admin/invitations', { role })).body.token })

  test('registers one account with its role, within seven days', async () => {
    const server = await startTestServer({ TOKIBA_REGISTRATION: 'invite' })
    const admin = await server.signUp('ann', 'admin')
    const [first, second] = [await invite(admin, 'setter'), await invite(admin)]
    expect((await register(server, 'ben')).body.code).toBe('invitation_required')
    expect((await register(server, 'ben', first)).body.user.role).toBe('setter')
    expect((await register(server, 'cho', first)).status).toBe(403)
    server.clock.advance(7 * DAY_MS)
    expect((await register(server, 'cho', second)).status).toBe(403)
  })

  test('ends when its maker stops being an admin, or registration is closed', async ({ server }) => {
    const [ann, ben] = [await server.signUp('ann', 'admin'), await server.signUp('ben', 'admin')]
    const [anns, bens] = [await invite(ann), await invite(ben, 'admin')]
    await ann.patch(`/admin/users/${ben.id}`, { role: 'user' })
    expect((await register(server, 'ben2', bens)).body.code).toBe('invitation_invalid')
    await server.restart({ TOKIBA_REGISTRATION: 'closed' })
    expect((await register(server, 'cho', anns)).body.code).toBe('registration_closed')
  })
})

describe('an admin', () => {
  test('changes a role with effect on a live token', async ({ server }) => {
    const [ann, ben] = [await server.signUp('ann', 'admin'), await server.signUp('ben')]
    for (const [role, status] of Object.entries({ admin: 200, setter: 403 })) {
      await ann.patch(`/admin/users/${ben.id}`, { role })
      expect((await ben.get('/admin/users')).status).toBe(status)
    }
  })

  test('suspends with effect on live tokens, keys and logging in, and can undo it', async ({ server }) => {
    const [ann, ben] = [await server.signUp('ann', 'admin'), await server.signUp('ben')]
    const script = server.as({ 'x-api-key': (await ben.post('/me/api-keys', { name: 'script' })).body.api_key })
    const logIn = () => server.guest.post('/auth/login', { username: 'ben', password: PASSWORD })
    await ann.patch(`/admin/users/${ben.id}`, { is_suspended: true })
    expect((await ben.get('/me')).status).toBe(401)
    expect((await server.guest.post('/auth/refresh', { refresh_token: ben.session.refresh_token })).status).toBe(401)
    expect([(await script.get('/me')).body.code, (await logIn()).body.code]).toEqual([
      'account_suspended',
      'account_suspended',
    ])
    await ann.patch(`/admin/users/${ben.id}`, { is_suspended: false })
    expect([(await ben.get('/me')).status, (await script.get('/me')).status, (await logIn()).status]).toEqual([
      401, 200, 200,
    ])
  })

  test('cannot leave the site without one, even by a race', async ({ server }) => {
    const admins = [await server.signUp('ann', 'admin'), await server.signUp('ben', 'admin')]
    const replies = await Promise.all(admins.map((admin) => admin.patch(`/admin/users/${admin.id}`, { role: 'user' })))
    expect(replies.map((reply) => reply.status).toSorted()).toEqual([200, 409])
    const last = admins[replies.findIndex((reply) => reply.status === 409)]
    expect((await last.patch(`/admin/users/${last.id}`, { is_suspended: true })).body.code).toBe('last_admin')
    expect((await last.patch(`/admin/users/${last.id}`, { suspended: true })).status).toBe(422)
    expect((await last.patch('/admin/users/nobody', { role: 'user' })).body.code).toBe('user_not_found')
  })

  test('finds people by either name, in pages', async ({ server }) => {
    const [ann, ben] = [await server.signUp('ann', 'admin'), await server.signUp('ben'), await server.signUp('anna')]
    await ben.patch('/me', { display_name: ' 山田 Ａｎｎｅ ' })
    const first = (await ann.get('/admin/users?q=ANN&limit=2')).body
    const second = (await ann.get(`/admin/users?q=ANN&limit=2&cursor=${first.next_cursor}`)).body
    expect([...first.items, ...second.items].map((user) => user.display_name)).toEqual(['anna', '山田 Ａｎｎｅ', 'ann'])
    expect(second.next_cursor).toBeNull()
    for (const query of ['cursor=junk', 'limit=101']) expect((await ann.get(`/admin/users?${query}`)).status).toBe(422)
  })
})
