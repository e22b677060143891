import { expectStatus } from '../harness/client.ts'
import { addUser, follow } from '../harness/feed.ts'
import { approveFollowers, avatarForm } from '../harness/feed-people.ts'
import { ANYONE, LOGGED_IN } from './expected.ts'

/** Not even for an admin. */
const selfOnly = (status, arrange) => ({
  expected: { guest: 401, stranger: 403, owner: status },
  role: 'admin',
  arrange,
})
const at = (path, body) => () => ({ path: `/users/owner${path}`, body })

/** The owner blocks or mutes a third person. */
const hiding =
  (list, path) =>
  async ({ server, owner }) => {
    const third = await addUser(server, 'third')
    expectStatus(await owner.put(`/users/me/${list}/third`), 200)
    return path ? at(path)() : { path: `/users/owner/${list}`, secret: third.id }
  }

const askedByStranger =
  (path) =>
  async ({ owner, stranger }) => {
    await approveFollowers(owner)
    await follow(stranger, owner)
    return at(path)()
  }

export const cases = {
  'GET /users': { expected: LOGGED_IN(200) },
  'GET /users/{id}': { expected: ANYONE(200), arrange: at('') },
  'PATCH /users/{id}/profile': selfOnly(200, at('/profile', { bio: 'Hello' })),
  'GET /users/{id}/avatar': {
    expected: ANYONE(200),
    async arrange({ owner }) {
      expectStatus(await owner.put('/users/me/avatar', await avatarForm()), 200)
      return at('/avatar')()
    },
  },
  'PUT /users/{id}/avatar': selfOnly(200, async () => at('/avatar', await avatarForm())()),
  'DELETE /users/{id}/avatar': selfOnly(204, at('/avatar')),
  'POST /users/{id}/reports': {
    expected: LOGGED_IN(204),
    arrange: async ({ server }) => ({
      path: `/users/${(await addUser(server, 'third')).id}/reports`,
      body: { reason: 'spam' },
    }),
  },
  'GET /users/{id}/suggestions': selfOnly(200, at('/suggestions')),
  'GET /users/{id}/followers': { expected: LOGGED_IN(200), arrange: at('/followers') },
  'GET /users/{id}/following': { expected: LOGGED_IN(200), arrange: at('/following') },
  'PUT /users/{id}/following/{author_id}': selfOnly(200, at('/following/stranger')),
  'DELETE /users/{id}/following/{author_id}': selfOnly(204, at('/following/stranger')),
  'DELETE /users/{id}/followers/{other_id}': selfOnly(204, at('/followers/stranger')),
  'GET /users/{id}/follow-requests': selfOnly(200, askedByStranger('/follow-requests')),
  'GET /users/{id}/follow-request-count': selfOnly(200, askedByStranger('/follow-request-count')),
  'PUT /users/{id}/follow-requests/{other_id}': selfOnly(200, askedByStranger('/follow-requests/stranger')),
  'DELETE /users/{id}/follow-requests/{other_id}': selfOnly(204, askedByStranger('/follow-requests/stranger')),
  'GET /users/{id}/blocking': selfOnly(200, hiding('blocking')),
  'PUT /users/{id}/blocking/{other_id}': selfOnly(200, at('/blocking/stranger')),
  'DELETE /users/{id}/blocking/{other_id}': selfOnly(204, hiding('blocking', '/blocking/third')),
  'GET /users/{id}/muting': selfOnly(200, hiding('muting')),
  'PUT /users/{id}/muting/{other_id}': selfOnly(200, at('/muting/stranger')),
  'DELETE /users/{id}/muting/{other_id}': selfOnly(204, hiding('muting', '/muting/third')),
}
