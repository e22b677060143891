import { PASSWORD } from '../harness/client.ts'
import { startMailServer } from '../harness/mail.ts'
import { ANYONE, BY_ROLE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

const ADMINS = { role: 'setter', ownerRole: 'admin' }
const BY_LINK = { guest: 403, stranger: 403, owner: 200 }
const proof = { current_password: PASSWORD }
const address = 'owner@school.example'
const back = { flow: 'made up', query: '?code=1' }
const sending = (body) => () => ({ body })
const holding = (token, more) => (caller) => ({ token: caller === 'owner' ? token : 'a guess', ...more })
const loginOf = async (person) => (await person.get('/me/logins')).body.items[0].id
const invitationOf = async (admin) => (await admin.post('/admin/invitations')).body.id

async function turnMailOn(server) {
  const mail = await startMailServer()
  await server.restart(mail.env)
  return mail
}

async function mailedToken({ server, owner }) {
  const mail = await turnMailOn(server)
  await owner.put('/me/email', { address, ...proof })
  return (await mail.take(server))[0].token
}

async function resetCase({ server, owner }) {
  const { url } = (await (await server.signUp('root', 'admin')).post(`/admin/users/${owner.id}/reset-link`)).body
  return { body: holding(url.split('#')[1], { new_password: 'another one' }), secret: '"owner"' }
}

export const cases = {
  'GET /me/logins': { expected: LOGGED_IN(200), arrange: async ({ owner }) => ({ secret: await loginOf(owner) }) },
  'DELETE /me/logins': { expected: LOGGED_IN(204) },
  'DELETE /me/logins/{id}': {
    expected: OWNER_ONLY(204),
    arrange: async ({ owner }) => ({ path: `/me/logins/${await loginOf(owner)}` }),
  },
  'GET /me/email': { expected: LOGGED_IN(200), arrange: (cast) => mailedToken(cast).then(() => ({ secret: address })) },
  'PUT /me/email': {
    expected: LOGGED_IN(200),
    arrange: ({ server }) => turnMailOn(server).then(sending({ address, ...proof })),
  },
  'POST /me/email/removal': { expected: LOGGED_IN(204), arrange: sending(proof) },
  'POST /auth/verify-email': {
    expected: BY_LINK,
    arrange: async (cast) => ({ body: holding(await mailedToken(cast)) }),
  },
  'POST /auth/forgot-password': {
    expected: ANYONE(202),
    arrange: ({ server }) => turnMailOn(server).then(sending({ address })),
  },
  'POST /auth/reset-password/check': { expected: BY_LINK, arrange: resetCase },
  'POST /auth/reset-password': { expected: BY_LINK, arrange: resetCase },
  'POST /admin/users/{id}/reset-link': {
    ...ADMINS,
    expected: BY_ROLE(201),
    arrange: ({ stranger }) => ({ path: `/admin/users/${stranger.id}/reset-link` }),
  },
  'GET /admin/invitations': {
    ...ADMINS,
    expected: BY_ROLE(200),
    arrange: async ({ owner }) => ({ secret: await invitationOf(owner) }),
  },
  'DELETE /admin/invitations/{id}': {
    ...ADMINS,
    expected: BY_ROLE(204),
    arrange: async ({ owner }) => ({ path: `/admin/invitations/${await invitationOf(owner)}` }),
  },
  // Without a provider. src/modules/accounts/oidc/oidc.test.ts shows whom these admit with one.
  'POST /auth/oidc/start': { expected: ANYONE(409) },
  'POST /auth/oidc/finish': { expected: ANYONE(409), arrange: sending(back) },
  'POST /auth/oidc/register': { expected: ANYONE(409), arrange: sending({ ticket: 'made up', username: 'ann' }) },
  'POST /me/oidc/start': { expected: LOGGED_IN(409), arrange: sending(proof) },
  'POST /me/oidc/finish': { expected: LOGGED_IN(409), arrange: sending(back) },
  'GET /me/oidc': { expected: LOGGED_IN(200) },
  'POST /me/oidc/removal': { expected: LOGGED_IN(204), arrange: sending(proof) },
}
