import { BY_ROLE } from './expected.ts'

const forAdmins = { expected: BY_ROLE(200), role: 'setter', ownerRole: 'admin' }

export const cases = {
  'PATCH /admin/site': { ...forAdmins, arrange: () => ({ body: { name: 'North High' } }) },
  'GET /admin/health': { ...forAdmins, arrange: () => ({ secret: 'database_answers' }) },
}
