import { PASSWORD } from '../harness/client.ts'
import { ANYONE, BY_ROLE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

const ownersOnly = (right, wrong) => (caller) => (caller === 'owner' ? right : wrong)
const makeKey = async (owner) => (await owner.post('/me/api-keys', { name: 'a key of mine' })).body

export const confined = ['GET /me']

export const cases = {
  'POST /auth/register': {
    expected: ANYONE(201),
    arrange: () => ({ body: (caller) => ({ username: `new-${caller}`, password: PASSWORD }) }),
  },
  'POST /auth/login': {
    expected: { guest: 401, stranger: 401, owner: 200 },
    arrange: ({ owner }) => ({
      body: ownersOnly({ username: 'owner', password: PASSWORD }, { username: 'owner', password: 'a guess' }),
      secret: owner.id,
    }),
  },
  'POST /auth/refresh': {
    expected: { guest: 401, stranger: 401, owner: 200 },
    arrange: ({ owner: { id, session } }) => ({
      body: ownersOnly({ refresh_token: session.refresh_token }, { refresh_token: 'a guess' }),
      secret: id,
    }),
  },
  'POST /auth/logout': { expected: ANYONE(204), arrange: () => ({ body: { refresh_token: 'a guess' } }) },
  'GET /me': { expected: LOGGED_IN(200), arrange: ({ owner }) => ({ secret: owner.id }) },
  'PATCH /me': {
    expected: LOGGED_IN(200),
    arrange: ({ owner }) => ({ body: { display_name: 'A' }, secret: owner.id }),
  },
  'PUT /me/password': {
    expected: LOGGED_IN(200),
    arrange: ({ owner }) => ({ body: { current_password: PASSWORD, new_password: 'another one' }, secret: owner.id }),
  },
  'GET /me/api-keys': {
    expected: LOGGED_IN(200),
    arrange: async ({ owner }) => ({ secret: (await makeKey(owner)).id }),
  },
  'POST /me/api-keys': { expected: LOGGED_IN(201), arrange: () => ({ body: { name: 'script' } }) },
  'DELETE /me/api-keys/{id}': {
    expected: OWNER_ONLY(204),
    arrange: async ({ owner }) => ({ path: `/me/api-keys/${(await makeKey(owner)).id}` }),
  },
  'GET /admin/users': { expected: BY_ROLE(200), role: 'setter', ownerRole: 'admin' },
  'PATCH /admin/users/{id}': {
    expected: BY_ROLE(200),
    role: 'setter',
    ownerRole: 'admin',
    arrange: ({ stranger }) => ({ path: `/admin/users/${stranger.id}`, body: { role: 'admin' } }),
  },
  'POST /admin/invitations': { expected: BY_ROLE(201), role: 'setter', ownerRole: 'admin' },
}
