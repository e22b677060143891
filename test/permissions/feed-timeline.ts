import { follow, publish } from '../harness/feed.ts'
import { LOGGED_IN } from './expected.ts'

const secret = 'for few eyes'

/** A followers-only post by a third person, whom only the owner follows. */
async function followedPost({ server, owner }) {
  const author = await server.signUp('author')
  await follow(owner, author)
  return publish(author, secret, 'followers')
}

const dismissal = async (people) => ({ path: `/posts/${(await followedPost(people)).id}/not-interested` })

export const cases = {
  'GET /feed': { expected: LOGGED_IN(200), arrange: (people) => followedPost(people).then(() => ({ secret })) },
  'GET /feed/news': { expected: LOGGED_IN(200), arrange: () => ({ path: '/feed/news?since=2026-01-01T00:00:00Z' }) },
  'PUT /posts/{id}/not-interested': { expected: { guest: 401, stranger: 404, owner: 204 }, arrange: dismissal },
  'DELETE /posts/{id}/not-interested': { expected: LOGGED_IN(204), arrange: dismissal },
}
