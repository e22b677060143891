import { expectStatus } from '../harness/client.ts'
import { ANYONE, BY_ROLE } from './expected.ts'

export const cases = {
  'GET /link-limits': {
    expected: ANYONE(200),
    async arrange({ server, owner }) {
      const admin = await server.signUp('admin', 'admin')
      expectStatus(await admin.put(`/admin/link-plans/${owner.id}`, { plan: 'enterprise' }), 200)
      return { secret: 'enterprise' }
    },
  },
  'GET /admin/link-plans': { expected: BY_ROLE(200), ownerRole: 'admin' },
  'PUT /admin/link-plans/{id}': {
    expected: BY_ROLE(200),
    ownerRole: 'admin',
    arrange: ({ stranger }) => ({ path: `/admin/link-plans/${stranger.id}`, body: { plan: 'pro' } }),
  },
}
