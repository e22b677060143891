import { LOGGED_IN } from './expected.ts'

export const cases = {
  'GET /people/{username}': { expected: LOGGED_IN(200), arrange: () => ({ path: '/people/owner' }) },
  'GET /notifications/categories': {
    expected: LOGGED_IN(200),
    async arrange({ owner }) {
      await owner.put('/notifications/categories/follows', { is_muted: true })
      return { secret: '"is_muted":true' }
    },
  },
  'PUT /notifications/categories/{category}': {
    expected: LOGGED_IN(204),
    arrange: () => ({ path: '/notifications/categories/follows', body: { is_muted: true } }),
  },
}
