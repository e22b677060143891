import { expect } from 'vitest'
import { test } from '../harness/server.ts'
import { AREAS } from './cases.ts'

async function documentedRoutes(server) {
  const { paths } = (await server.guest.get('/openapi.json')).body
  return Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => ({
      name: `${method.toUpperCase()} ${path}`,
      method: method.toUpperCase(),
      path: path.replace(/\{[^}]*\}/g, 'x'),
      access: operation['x-access'],
    })),
  )
}

test('every documented route has a case, and every case a route', async ({ server }) => {
  const covered = Object.values(AREAS).flatMap(({ cases }) => Object.keys(cases))
  expect((await documentedRoutes(server)).map((route) => route.name).toSorted()).toEqual(covered.toSorted())
})

test('a confined login is denied on every route that does not admit it', async ({ server }) => {
  const admin = await server.signUp('ann', 'admin')
  await server.app.platform.db.transaction((tx) => tx.updateTable('users').set({ confinement: 'contest:1' }).execute())
  const admitted = []
  for (const { name, method, path, access } of await documentedRoutes(server)) {
    if (access !== 'anonymous' && (await admin.request(method, path)).status !== 403) admitted.push(name)
  }
  const declared = Object.values(AREAS).flatMap(({ confined = [] }) => confined)
  expect(admitted.toSorted()).toEqual([...new Set(declared)].toSorted())
})

test('the cookies of a browser change nothing on any route', async ({ server }) => {
  const { username, password } = await server.signUp('ann', 'admin')
  const login = await server.guest.post('/auth/login', { username, password }, { 'x-tokiba-browser': '1' })
  const cookie = login.headers.getSetCookie().map((line) => line.split(';')[0])
  const browser = server.as({ cookie: cookie.join('; ') })
  expect((await browser.get('/live?topics=a:1')).status).toBe(200)
  for (const { name, method, path, access } of await documentedRoutes(server)) {
    if (method === 'GET' || access === 'anonymous') continue
    const asGuest = access === 'public' ? (await server.guest.request(method, path)).status : 401
    expect((await browser.request(method, path)).status, name).toBe(asGuest)
  }
  expect((await browser.post('/shorten', { url: 'https://example.com/' })).status).toBe(401)
})
