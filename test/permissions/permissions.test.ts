import { expect } from 'vitest'
import { test } from '../harness/server.ts'

/*
 * Each area has a file with one case per route, named as in the OpenAPI document:
 *
 *   'GET /things/{id}': {
 *     expected: { guest: 401, stranger: 404, owner: 200 },
 *     role: 'setter',   // of the owner and of the stranger; `ownerRole` is for the owner alone
 *     arrange: async ({ server, owner, stranger, skip }) => ({ path, body, headers, secret }),
 *   }
 *
 * The guest asks first and the owner last, so the owner's success also shows that the others changed nothing.
 * `secret` is text that the owner's answer must hold, and no other answer may. A route may have a list of cases.
 * The file also exports `confined`, the names of those of its routes that admit a confined account.
 */
const AREAS = import.meta.glob(['./*.ts', '!./expected.ts', '!./*.test.ts'], { eager: true })
const CALLERS = ['guest', 'stranger', 'owner']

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

for (const [name, list] of Object.values(AREAS).flatMap(({ cases }) => Object.entries(cases))) {
  for (const { expected, role = 'user', ownerRole = role, arrange } of [list].flat()) {
    test(`${name}: ${CALLERS.map((caller) => `${caller} ${expected[caller]}`).join(', ')}`, async ({
      server,
      skip,
    }) => {
      const [method, template] = name.split(' ')
      const people = {
        guest: server.guest,
        stranger: await server.signUp('stranger', role),
        owner: await server.signUp('owner', ownerRole),
      }
      const { path = template, body, headers, secret } = (await arrange?.({ server, skip, ...people })) ?? {}
      for (const caller of CALLERS) {
        const reply = await people[caller].request(
          method,
          path,
          typeof body === 'function' ? body(caller) : body,
          headers,
        )
        const text = JSON.stringify(reply.body) ?? ''
        expect(reply.status, `${caller} got ${text.slice(0, 300)}`).toBe(expected[caller])
        if (secret) expect(text.includes(secret), `${caller} sees the secret`).toBe(caller === 'owner')
      }
    })
  }
}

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
