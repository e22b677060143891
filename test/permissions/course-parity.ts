import { BY_ROLE, LOGGED_IN } from './expected.ts'

const DETAILS = { real_name: '山田 花子', college: 'Engineering', major: 'Informatics', class_name: '2B', year: '2026' }

export const cases = {
  'GET /me/details': {
    expected: LOGGED_IN(200),
    async arrange({ owner }) {
      await owner.put('/me/details', DETAILS)
      return { secret: DETAILS.real_name }
    },
  },
  'PUT /me/details': { expected: LOGGED_IN(200), arrange: () => ({ body: DETAILS }) },
  'PUT /admin/users/{id}/details': {
    expected: BY_ROLE(200),
    role: 'setter',
    ownerRole: 'admin',
    arrange: ({ stranger }) => ({ path: `/admin/users/${stranger.id}/details`, body: DETAILS }),
  },
}
