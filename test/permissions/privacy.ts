import { PASSWORD } from '../harness/client.ts'
import { BY_ROLE, LOGGED_IN } from './expected.ts'

export const cases = {
  'GET /me/export': { expected: LOGGED_IN(200) },
  'POST /me/deletion': { expected: LOGGED_IN(204), arrange: () => ({ body: { password: PASSWORD } }) },
  'POST /admin/users/{id}/deletion': {
    expected: BY_ROLE(204),
    role: 'setter',
    ownerRole: 'admin',
    arrange: ({ stranger }) => ({ path: `/admin/users/${stranger.id}/deletion`, body: { reason: 'Asked by letter' } }),
  },
  'DELETE /service/users/{external_id}': { expected: { guest: 401, stranger: 403, owner: 403 }, ownerRole: 'admin' },
}
