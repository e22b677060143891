import { decodeJwt, SignJWT, UnsecuredJWT } from 'jose'
import { describe, expect } from 'vitest'
import { PASSWORD } from '../../../../test/harness/client.ts'
import { test } from '../../../../test/harness/server.ts'
import { DAY_MS, MINUTE_MS } from '../../../platform/clock.ts'
import { REUSE_GRACE_MS } from './logins.ts'

const refresh = (server, { refresh_token }) => server.guest.post('/auth/refresh', { refresh_token })
const statusWith = async (server, { access_token }) =>
  (await server.as({ authorization: `Bearer ${access_token}` }).get('/me')).status

describe('logging in', () => {
  test('ignores the case of the name and the width of the password', async ({ server }) => {
    await server.signUp('Ann')
    expect((await server.logIn(' ANN ', PASSWORD.replace('horse', 'ｈｏｒｓｅ'))).username).toBe('Ann')
  })

  test('answers a wrong password, an unknown name and a passwordless account alike', async ({ server }) => {
    await server.signUp('ann')
    await server.app.accounts.createUser({ username: 'bot', role: 'user', withApiKey: true })
    for (const username of ['ann', 'nobody', 'bot']) {
      const { body } = await server.guest.post('/auth/login', { username, password: '' })
      expect(body).toMatchObject({
        status: 401,
        code: 'wrong_credentials',
        detail: 'The username or password is wrong',
      })
    }
  })
})

describe('an access token', () => {
  test('lasts 15 minutes, across a restart', async ({ server }) => {
    const ann = await server.signUp('ann')
    const { iat, exp } = decodeJwt(ann.session.access_token)
    expect(exp - iat).toBe(900)
    await server.restart()
    server.clock.advance(13 * MINUTE_MS)
    expect((await ann.get('/me')).status).toBe(200)
    server.clock.advance(2 * MINUTE_MS)
    expect((await ann.get('/me')).status).toBe(401)
  })

  test('cannot be forged, nor replaced by a refresh token', async ({ server }) => {
    const { session } = await server.signUp('ann')
    const claims = decodeJwt(session.access_token)
    const otherKey = await new SignJWT(claims).setProtectedHeader({ alg: 'HS256' }).sign(Buffer.alloc(32))
    for (const access_token of [otherKey, new UnsecuredJWT(claims).encode(), session.refresh_token]) {
      expect(await statusWith(server, { access_token })).toBe(401)
    }
  })
})

describe('a refresh token', () => {
  test('rotates, and each lasts seven days', async ({ server }) => {
    let { session } = await server.signUp('ann')
    for (let turn = 0; turn < 3; turn++) {
      server.clock.advance(6 * DAY_MS)
      await server.drain()
      const next = (await refresh(server, session)).body
      expect(next.refresh_token).not.toBe(session.refresh_token)
      expect(await statusWith(server, next)).toBe(200)
      session = next
    }
    server.clock.advance(7 * DAY_MS)
    expect((await refresh(server, session)).body.code).toBe('refresh_token_invalid')
    await server.drain()
    expect(await server.app.platform.db.primary.selectFrom('refresh_tokens').selectAll().execute()).toEqual([])
  })

  test('that is reused later ends its family, and no other login', async ({ server }) => {
    const [stolen, elsewhere] = [await server.signUp('ann'), await server.logIn('ann')]
    const next = (await refresh(server, stolen.session)).body
    server.clock.advance(REUSE_GRACE_MS + 1)
    expect((await refresh(server, stolen.session)).status).toBe(401)
    expect([(await refresh(server, next)).status, await statusWith(server, next)]).toEqual([401, 401])
    expect((await refresh(server, elsewhere.session)).status).toBe(200)
  })

  test('that is two behind ends its family at once', async ({ server }) => {
    const { session } = await server.signUp('ann')
    const newest = (await refresh(server, (await refresh(server, session)).body)).body
    expect([(await refresh(server, session)).status, (await refresh(server, newest)).status]).toEqual([401, 401])
  })

  test('used by several at once gives them all one successor', async ({ server }) => {
    const { session } = await server.signUp('ann')
    const replies = await Promise.all([1, 2, 3].map(() => refresh(server, session)))
    expect(replies.map((reply) => reply.status)).toEqual([200, 200, 200])
    expect(new Set(replies.map((reply) => reply.body.refresh_token)).size).toBe(1)
    server.clock.advance(DAY_MS)
    expect((await refresh(server, replies[0].body)).status).toBe(200)
  })

  test('is revoked by logging out, with its access token', async ({ server }) => {
    const { session } = await server.signUp('ann')
    expect((await server.guest.post('/auth/logout', { refresh_token: session.refresh_token })).status).toBe(204)
    expect([(await refresh(server, session)).status, await statusWith(server, session)]).toEqual([401, 401])
  })
})

test('changing the password needs the old one, and ends every login at once', async ({ server }) => {
  const [ann, elsewhere] = [await server.signUp('ann'), await server.logIn('ann')]
  const change = (current_password) => ann.put('/me/password', { current_password, new_password: 'a new password' })
  expect((await change('a guess')).body.errors).toMatchObject([{ field: 'current_password', code: 'wrong_password' }])
  const fresh = (await change(PASSWORD)).body
  expect(await Promise.all([ann.session, elsewhere.session, fresh].map((s) => statusWith(server, s)))).toEqual([
    401, 401, 200,
  ])
  expect((await refresh(server, elsewhere.session)).status).toBe(401)
  await expect(server.logIn('ann')).rejects.toThrow('wrong_credentials')
  expect((await server.logIn('ann', 'a new password')).id).toBe(ann.id)
})

describe('in a browser', () => {
  const page = { 'x-tokiba-browser': '1' }
  const jar = (reply) => ({
    cookie: reply.headers
      .getSetCookie()
      .map((line) => line.split(';')[0])
      .join('; '),
  })
  const byCookie = (server, path, reply, headers = page) => server.guest.post(path, {}, { ...jar(reply), ...headers })

  async function logIn(server, headers) {
    await server.signUp('ann')
    return server.guest.post('/auth/login', { username: 'ann', password: PASSWORD }, { ...page, ...headers })
  }

  test('the refresh token is only ever an HttpOnly cookie', async ({ server }) => {
    const login = await logIn(server)
    const refreshed = await byCookie(server, '/auth/refresh', login)
    expect(jar(refreshed)).not.toEqual(jar(login))
    for (const { status, body, headers } of [login, refreshed]) {
      expect([status, body.refresh_token]).toEqual([200, undefined])
      expect(headers.getSetCookie()).toEqual([
        expect.stringMatching(/^tokiba_refresh=.+; Path=\/api\/v1\/auth; HttpOnly; SameSite=Strict$/),
        expect.stringMatching(/^tokiba_view=.+; Path=\/api\/v1; HttpOnly; SameSite=Strict$/),
      ])
    }
  })

  test('the cookies are Secure when the page came over https', async ({ server }) => {
    await server.restart({ TOKIBA_PUBLIC_URL: 'https://club.example' })
    const { headers } = await logIn(server, { origin: 'https://club.example' })
    expect(headers.getSetCookie().map((line) => line.includes('; Secure'))).toEqual([true, true])
  })

  test('another site can neither refresh nor log out', async ({ server }) => {
    const login = await logIn(server)
    for (const path of ['/auth/refresh', '/auth/logout']) {
      expect((await byCookie(server, path, login, {})).status).toBe(422)
      for (const from of [{ origin: 'http://127.0.0.1:1' }, { origin: 'null' }, { 'sec-fetch-site': 'same-site' }]) {
        expect((await byCookie(server, path, login, { ...page, ...from })).body.code).toBe('cross_site_request')
      }
    }
    expect((await byCookie(server, '/auth/refresh', login, { ...page, origin: server.url })).status).toBe(200)
  })

  test('a tab that is several refreshes behind catches up, within the grace time only', async ({ server }) => {
    const login = await logIn(server)
    const newest = await byCookie(server, '/auth/refresh', await byCookie(server, '/auth/refresh', login))
    const late = await byCookie(server, '/auth/refresh', login)
    expect(late.headers.getSetCookie()[0]).toBe(newest.headers.getSetCookie()[0])
    server.clock.advance(REUSE_GRACE_MS + 1)
    expect((await byCookie(server, '/auth/refresh', login)).status).toBe(401)
    expect(await statusWith(server, newest.body)).toBe(401)
  })

  test('the view cookie opens only routes that ask for it, and ends with the login', async ({ server }) => {
    const login = await logIn(server)
    const browser = server.as(jar(login))
    expect([(await browser.get('/live?topics=a:1')).status, (await browser.get('/me')).status]).toEqual([200, 401])
    expect(await statusWith(server, { access_token: jar(login).cookie.split('tokiba_view=')[1] })).toBe(401)
    const logout = await byCookie(server, '/auth/logout', login)
    expect((await browser.get('/live?topics=a:1')).status).toBe(401)
    expect((await byCookie(server, '/auth/refresh', logout)).status).toBe(204)
  })
})
