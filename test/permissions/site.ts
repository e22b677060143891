import { ANYONE, BY_ROLE, LOGGED_IN } from './expected.ts'

export const cases = {
  'GET /site': { expected: ANYONE(200) },
  'POST /admin/demo': { expected: BY_ROLE(200), role: 'setter', ownerRole: 'admin' },
  // Anyone logged in may ask for any topic: each event is authorised when it is sent.
  'GET /live': { expected: LOGGED_IN(200), arrange: () => ({ path: '/live?topics=submission:1' }) },
}
