import { startDnsServer } from '../harness/dns.ts'
import { addDomain, addVerifiedDomain, HOST } from '../harness/domains.ts'
import { ANYONE, BY_ROLE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

const ADMIN_ONLY = { expected: BY_ROLE(200), ownerRole: 'admin' }

const verified = async ({ server, owner }) => addVerifiedDomain(owner, await server.signUp('admin', 'admin'))
const atDomain = (rest, more) => async (people) => ({
  path: `/link-domains/${(await verified(people)).id}${rest}`,
  ...more,
})

export const cases = {
  'GET /link-domains': {
    expected: LOGGED_IN(200),
    arrange: async (people) => ({ secret: (await verified(people)).host }),
  },
  'POST /link-domains': { expected: LOGGED_IN(201), arrange: () => ({ body: { host: HOST } }) },
  'POST /link-domains/{id}/verify': {
    expected: OWNER_ONLY(200),
    async arrange({ server, owner }) {
      const { zone, env } = await startDnsServer()
      await server.restart(env)
      const { id, record } = await addDomain(owner)
      zone[record.name] = [record.value]
      return { path: `/link-domains/${id}/verify`, secret: HOST }
    },
  },
  'PATCH /link-domains/{id}': { expected: OWNER_ONLY(200), arrange: atDomain('', { body: {}, secret: HOST }) },
  'DELETE /link-domains/{id}': { expected: OWNER_ONLY(204), arrange: atDomain('') },
  'PUT /link-domains/{id}/colleagues/{username}': {
    expected: OWNER_ONLY(200),
    arrange: atDomain('/colleagues/stranger', { secret: HOST }),
  },
  'DELETE /link-domains/{id}/colleagues/{username}': {
    expected: OWNER_ONLY(204),
    arrange: atDomain('/colleagues/admin'),
  },
  'GET /link-domains/ask': {
    expected: ANYONE(204),
    arrange: async (people) => ({ path: `/link-domains/ask?domain=${(await verified(people)).host}` }),
  },
  'GET /admin/link-domains': {
    ...ADMIN_ONLY,
    arrange: async ({ stranger }) => ({ secret: (await addDomain(stranger)).host }),
  },
  'PATCH /admin/link-domains/{id}': {
    ...ADMIN_ONLY,
    arrange: async ({ stranger }) => ({
      path: `/admin/link-domains/${(await addDomain(stranger)).id}`,
      body: { is_verified: true },
    }),
  },
  'GET /admin/link-domains/default': ADMIN_ONLY,
  'PUT /admin/link-domains/default': { ...ADMIN_ONLY, arrange: () => ({ body: { not_found_url: null } }) },
}
