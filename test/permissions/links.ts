import { expectStatus } from '../harness/client.ts'
import { LOGGED_IN, OWNER_ONLY } from './expected.ts'

const TITLE = 'what only the owner knows'

async function ownedLink(owner) {
  return expectStatus(await owner.post('/shorten', { url: 'https://example.org/', title: TITLE }), 200).short_key
}

export const cases = {
  'POST /shorten': { expected: LOGGED_IN(200), arrange: () => ({ body: { url: 'https://example.org/' } }) },
  'GET /links': [
    { expected: LOGGED_IN(200), arrange: async ({ owner }) => ({ secret: await ownedLink(owner) }) },
    {
      expected: LOGGED_IN(200),
      arrange: async ({ owner }) => ({ path: `/links?q=${await ownedLink(owner)}`, secret: TITLE }),
    },
  ],
  'GET /stats/{short_key}': {
    expected: OWNER_ONLY(200),
    role: 'admin',
    arrange: async ({ owner }) => ({ path: `/stats/${await ownedLink(owner)}`, secret: TITLE }),
  },
  'PATCH /links/{short_key}': {
    expected: OWNER_ONLY(200),
    arrange: async ({ owner }) => ({
      path: `/links/${await ownedLink(owner)}`,
      body: (caller) => (caller === 'owner' ? {} : { title: 'defaced' }),
      secret: TITLE,
    }),
  },
  'DELETE /links/{short_key}': {
    expected: OWNER_ONLY(204),
    arrange: async ({ owner }) => ({ path: `/links/${await ownedLink(owner)}` }),
  },
}
