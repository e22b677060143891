import { storeContest, storeEntrant, storeRun } from '../harness/contests.ts'
import { ANYONE } from './expected.ts'

async function arrangeContest(server, owner, columns) {
  const contest = await storeContest(server, owner, columns)
  const entrant = await storeEntrant(server, contest, 'Night owls')
  await storeRun(server, contest, entrant, 'A', 287, 'AC')
  return contest
}

/** `minute` is how the route writes the minute of the solve. */
function casesOf(route, minute) {
  const make = (expected, query, secret, columnsAt) => ({
    expected,
    role: 'setter',
    async arrange({ server, owner }) {
      const { id } = await arrangeContest(server, owner, columnsAt(server.clock.now()))
      return { path: `/contests/${id}/${route}${query}`, secret }
    },
  })
  return [
    make(ANYONE(200), '', undefined, () => ({})),
    make({ guest: 404, stranger: 404, owner: 200 }, '', 'Night owls', () => ({ entry: 'invitation' })),
    make({ guest: 403, stranger: 403, owner: 200 }, '?view=jury', minute, (now) => ({ freezes_at: now })),
  ]
}

export const cases = {
  'GET /contests/{id}/scoreboard': casesOf('scoreboard', '"solved_minute":287'),
  'GET /contests/{id}/scoreboard.csv': casesOf('scoreboard.csv', ',287,'),
}

export const confined = Object.keys(cases)
