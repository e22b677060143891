import { expectStatus } from '../harness/client.ts'
import { LOGGED_IN, OWNER_ONLY } from './expected.ts'

const TITLE = 'what only the owner knows'
const TAG = 'only-the-owners-tag'

async function ownedLink(owner) {
  return expectStatus(await owner.post('/shorten', { url: 'https://example.org/', title: TITLE, tags: [TAG] }), 200)
    .short_key
}

const readOne = (prefix) => ({
  expected: OWNER_ONLY(200),
  role: 'admin',
  arrange: async ({ owner }) => ({ path: `${prefix}/${await ownedLink(owner)}`, secret: TITLE }),
})

/** Only for the owner does the item succeed. */
const inBulk = {
  expected: LOGGED_IN(200),
  arrange: async ({ owner }) => ({ body: { links: [{ short_key: await ownedLink(owner) }] }, secret: '"error":null' }),
}

const onTag = (body) => ({
  expected: OWNER_ONLY(200),
  arrange: ({ owner }) => ownedLink(owner).then(() => ({ path: `/link-tags?tag=${TAG}`, body })),
})

export const cases = {
  'POST /shorten/bulk': { expected: LOGGED_IN(200), arrange: () => ({ body: { items: [{}] } }) },
  'PATCH /links': inBulk,
  'POST /links/delete': inBulk,
  'GET /link-tags': {
    expected: LOGGED_IN(200),
    arrange: ({ owner }) => ownedLink(owner).then(() => ({ secret: TAG })),
  },
  'PATCH /link-tags': onTag({ name: 'renamed' }),
  'DELETE /link-tags': onTag(),
  'POST /shorten': { expected: LOGGED_IN(200), arrange: () => ({ body: { url: 'https://example.org/' } }) },
  'GET /links': [
    { expected: LOGGED_IN(200), arrange: async ({ owner }) => ({ secret: await ownedLink(owner) }) },
    {
      expected: LOGGED_IN(200),
      arrange: async ({ owner }) => ({ path: `/links?q=${await ownedLink(owner)}`, secret: TITLE }),
    },
  ],
  'GET /stats/{short_key}': readOne('/stats'),
  'GET /links/{short_key}': readOne('/links'),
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
