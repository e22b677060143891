import { follow, publish } from '../harness/feed.ts'
import { LOGGED_IN } from './expected.ts'

const SECRET = 'for few eyes'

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
}
