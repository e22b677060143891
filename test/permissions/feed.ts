import { expectStatus } from '../harness/client.ts'
import { follow, publish } from '../harness/feed.ts'
import { ANYONE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

const SECRET = 'for few eyes'
const AUTHOR_ONLY = { guest: 404, stranger: 404, owner: 200 }
const SELF_ONLY = (status) => ({ guest: 401, stranger: 403, owner: status })

const ownPost =
  (visibility) =>
  async ({ owner }) => ({ path: `/posts/${(await publish(owner, SECRET, visibility)).id}` })
const withSecret = (arrange) => async (people) => ({ ...(await arrange(people)), secret: SECRET })

/** A followers-only post by a third person, whom only the owner follows. */
async function followedPost({ server, owner }) {
  const author = await server.signUp('author')
  await follow(owner, author)
  return publish(author, SECRET, 'followers')
}

export const cases = {
  'POST /posts': {
    expected: LOGGED_IN(201),
    // Keys are per account: the owner's key gives nobody else the owner's post.
    async arrange({ owner }) {
      const request = { body: { text: 'Hello' }, headers: { 'idempotency-key': 'one' } }
      return { ...request, secret: expectStatus(await owner.post('/posts', request.body, request.headers), 201).id }
    },
  },
  'GET /posts/{id}': [
    { expected: ANYONE(200), arrange: ownPost('public') },
    {
      expected: AUTHOR_ONLY,
      arrange: withSecret(async (people) => ({ path: `/posts/${(await followedPost(people)).id}` })),
    },
    {
      expected: AUTHOR_ONLY,
      arrange: withSecret(async ({ owner, stranger }) => {
        await follow(stranger, owner)
        return ownPost('private')({ owner })
      }),
    },
  ],
  'DELETE /posts/{id}': [
    { expected: SELF_ONLY(204), arrange: ownPost('public') },
    { expected: OWNER_ONLY(204), role: 'admin', arrange: ownPost('private') },
  ],
  'GET /feed': {
    expected: LOGGED_IN(200),
    arrange: withSecret(async (people) => void (await followedPost(people))),
  },
  'GET /users': { expected: LOGGED_IN(200) },
  'GET /users/{id}': { expected: ANYONE(200), arrange: () => ({ path: '/users/owner' }) },
  'GET /users/{id}/posts': {
    expected: ANYONE(200),
    arrange: withSecret(async (people) => ({ path: `/users/${(await followedPost(people)).author.id}/posts` })),
  },
  'GET /users/{id}/followers': { expected: LOGGED_IN(200), arrange: () => ({ path: '/users/owner/followers' }) },
  'GET /users/{id}/following': { expected: LOGGED_IN(200), arrange: () => ({ path: '/users/owner/following' }) },
  'PUT /users/{id}/following/{author_id}': {
    expected: SELF_ONLY(200),
    role: 'admin',
    arrange: ({ owner, stranger }) => ({ path: `/users/${owner.id}/following/${stranger.id}` }),
  },
  'DELETE /users/{id}/following/{author_id}': {
    expected: SELF_ONLY(204),
    role: 'admin',
    async arrange({ owner, stranger }) {
      await follow(owner, stranger)
      return { path: `/users/${owner.id}/following/${stranger.id}` }
    },
  },
}
