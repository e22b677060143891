import { addService } from '../harness/service.ts'
import { BY_ROLE } from './expected.ts'

const admins = (status, arrange) => ({ expected: BY_ROLE(status), role: 'setter', ownerRole: 'admin', arrange })

/** No person gets in, not even an admin. The feed's service/ tests call these with a key. */
const serviceOnly = { expected: { guest: 401, stranger: 403, owner: 403 }, ownerRole: 'admin' }

export const cases = {
  'GET /admin/service-keys': admins(200, async ({ server }) => ({ secret: (await addService(server)).key.id })),
  'POST /admin/service-keys': admins(201, () => ({ body: { name: 'An app' } })),
  'DELETE /admin/service-keys/{id}': admins(204, async ({ server }) => ({
    path: `/admin/service-keys/${(await addService(server)).key.id}`,
  })),
  'POST /service/imports/users': serviceOnly,
  'POST /service/imports/follows': serviceOnly,
  'POST /service/imports/posts': serviceOnly,
  'PUT /service/users/{external_id}': serviceOnly,
  'GET /service/users/{external_id}': serviceOnly,
  'POST /service/users/{external_id}/tokens': serviceOnly,
  'DELETE /service/users/{external_id}/tokens': serviceOnly,
}
