import { share } from '../harness/activity.ts'
import { storeContest } from '../harness/contests.ts'
import { BY_ROLE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

const announcing =
  (columns) =>
  async ({ server, owner }) => ({
    body: { contest_id: (await storeContest(server, owner, { title: 'Planted Cup', ...columns })).id },
    ...(!columns && { secret: 'Planted Cup' }),
  })

export const cases = {
  'GET /me/activity-sharing': {
    expected: LOGGED_IN(200),
    arrange: ({ owner }) => share(owner).then(() => ({ secret: '"solves":true' })),
  },
  'PATCH /me/activity-sharing': { expected: LOGGED_IN(200), arrange: () => ({ body: { results: true } }) },
  'POST /feed/contest-announcements': [
    { expected: BY_ROLE(201), role: 'setter', arrange: announcing() },
    { expected: OWNER_ONLY(409), role: 'setter', arrange: announcing({ is_published: 0 }) },
  ],
}
