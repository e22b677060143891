import { MINUTE, storeContest, storeStaff } from '../harness/contests.ts'
import { ANYONE, BY_ROLE, OWNER_ONLY } from './expected.ts'

const at = (server, minutes) => new Date(server.clock.now() + minutes * MINUTE).toISOString()

/** Refused to a judge of the contest, and hidden with a draft from another setter. */
const organising = (status, suffix, { body, secret } = {}) =>
  [true, false].map((isJudge) => ({
    expected: isJudge ? BY_ROLE(status) : OWNER_ONLY(status),
    role: 'setter',
    async arrange({ server, owner, stranger }) {
      const starts_at = server.clock.now() + 10 * MINUTE
      const contest = await storeContest(server, owner, { is_published: isJudge ? 1 : 0, starts_at })
      if (isJudge) await storeStaff(server, contest, stranger, 'judge')
      if (suffix.startsWith('/staff')) await storeStaff(server, contest, await server.signUp('helper'), 'runner')
      return { path: `/contests/${contest.id}${suffix}`, body: body?.(server), secret }
    },
  }))

const HIDDEN = [{ is_published: 0 }, { entry: 'invitation' }]

export const cases = {
  'GET /contests': HIDDEN.map((columns) => ({
    expected: ANYONE(200),
    role: 'setter',
    arrange: async ({ server, owner }) => ({ secret: (await storeContest(server, owner, columns)).id }),
  })),
  'POST /contests': {
    expected: BY_ROLE(201),
    ownerRole: 'setter',
    arrange: ({ server }) => ({ body: { title: 'Cup', starts_at: at(server, 10), ends_at: at(server, 70) } }),
  },
  'GET /contests/{id}': HIDDEN.map((columns) => ({
    expected: { guest: 404, stranger: 404, owner: 200 },
    role: 'setter',
    arrange: async ({ server, owner }) => ({ path: `/contests/${(await storeContest(server, owner, columns)).id}` }),
  })),
  'PATCH /contests/{id}': organising(200, '', { body: () => ({ title: 'Trophy' }) }),
  'DELETE /contests/{id}': organising(204, ''),
  'POST /contests/{id}/postpone': organising(200, '/postpone', { body: (server) => ({ starts_at: at(server, 30) }) }),
  'POST /contests/{id}/extend': organising(200, '/extend', { body: (server) => ({ ends_at: at(server, 400) }) }),
  'GET /contests/{id}/setup': organising(200, '/setup', { secret: 'Puzzle 1' }),
  'PUT /contests/{id}/problems': organising(200, '/problems', { body: () => ({ problems: [] }) }),
  'GET /contests/{id}/staff': organising(200, '/staff', { secret: 'helper' }),
  'PUT /contests/{id}/staff/{username}': organising(200, '/staff/helper', { body: () => ({ role: 'judge' }) }),
  'DELETE /contests/{id}/staff/{username}': organising(204, '/staff/helper'),
}

export const confined = [
  'GET /contests/{id}',
  'PATCH /contests/{id}',
  'POST /contests/{id}/postpone',
  'POST /contests/{id}/extend',
  'GET /contests/{id}/setup',
  'PUT /contests/{id}/problems',
  'GET /contests/{id}/staff',
]
