import { expectStatus } from '../harness/client.ts'

const ADMIN_ONLY = { expected: { guest: 401, stranger: 403, owner: 200 }, ownerRole: 'admin' }

export const cases = {
  'GET /link-limits': {
    expected: { guest: 200, stranger: 200, owner: 200 },
    async arrange({ server, owner }) {
      const admin = await server.signUp('admin', 'admin')
      expectStatus(await admin.put(`/admin/link-plans/${owner.id}`, { plan: 'enterprise' }), 200)
      return { secret: 'enterprise' }
    },
  },
  'GET /admin/link-plans': ADMIN_ONLY,
  'PUT /admin/link-plans/{id}': {
    ...ADMIN_ONLY,
    arrange: ({ stranger }) => ({ path: `/admin/link-plans/${stranger.id}`, body: { plan: 'pro' } }),
  },
}
