import { expect } from 'vitest'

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
export const AREAS = import.meta.glob(['./*.ts', '!./expected.ts', '!./cases.ts', '!./*.test.ts'], { eager: true })
const CALLERS = ['guest', 'stranger', 'owner']

const SHARES = 4

/** Declares one share of the cases. Each share has a test file, since a file runs on one core. */
export function testCases(test, share) {
  const routes = Object.values(AREAS).flatMap(({ cases }) => Object.entries(cases))
  for (const [name, list] of routes.filter((_, index) => index % SHARES === share - 1)) {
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
}
