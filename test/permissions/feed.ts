import { follow, publish } from '../harness/feed.ts'
import { ANYONE, LOGGED_IN } from './expected.ts'

const SECRET = 'for few eyes'
const SELF_ONLY = (status) => ({ guest: 401, stranger: 403, owner: status })

const withSecret = (arrange) => async (people) => ({ ...(await arrange(people)), secret: SECRET })

/** A followers-only post by a third person, whom only the owner follows. */
async function followedPost({ server, owner }) {
  const author = await server.signUp('author')
  await follow(owner, author)
  return publish(author, SECRET, 'followers')
}

export const cases = {
  'GET /feed': {
    expected: LOGGED_IN(200),
    arrange: withSecret(async (people) => void (await followedPost(people))),
  },
  'GET /users': { expected: LOGGED_IN(200) },
  'GET /users/{id}': { expected: ANYONE(200), arrange: () => ({ path: '/users/owner' }) },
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
