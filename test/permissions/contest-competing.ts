import { MINUTE, storeContest, storeContestSubmission, storeEntrant } from '../harness/contests.ts'
import { importProblem } from '../harness/judge.ts'
import { ANYONE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

/** The owner is its only entrant. */
async function entered({ server, owner }) {
  const problem = await importProblem(server, {}, { visibility: 'hidden' })
  const contest = await storeContest(server, null, { problems: [problem], entry: 'registration' })
  return { problem, contest, entrant: await storeEntrant(server, contest, 'Owls', { members: [owner] }) }
}

async function sent(people) {
  const { contest, entrant } = await entered(people)
  return storeContestSubmission(people.server, contest, entrant, people.owner, 'A', 0, 'WA')
}

export const cases = {
  'GET /contests/{id}/problems': {
    expected: ANYONE(200),
    role: 'setter',
    async arrange({ server, owner }) {
      const { id } = await storeContest(server, owner, { starts_at: server.clock.now() + 60 * MINUTE })
      return { path: `/contests/${id}/problems`, secret: 'Puzzle 1' }
    },
  },
  'GET /contests/{id}/problems/{label}': {
    expected: { guest: 403, stranger: 403, owner: 200 },
    arrange: async (people) => ({
      path: `/contests/${(await entered(people)).contest.id}/problems/A`,
      secret: 'One integer',
    }),
  },
  'GET /contests/{id}/my-runs': [
    {
      expected: LOGGED_IN(200),
      async arrange(people) {
        const { id, contest_id } = await sent(people)
        return { path: `/contests/${contest_id}/my-runs`, secret: id }
      },
    },
    {
      expected: OWNER_ONLY(200),
      role: 'setter',
      arrange: async ({ server, owner }) => ({
        path: `/contests/${(await storeContest(server, owner, { entry: 'invitation' })).id}/my-runs`,
      }),
    },
  ],
}

export const confined = [
  ...Object.keys(cases),
  'POST /submissions',
  'GET /submissions/{id}',
  'POST /runs',
  'GET /runs/{id}',
  'GET /problems/{id}/files/{file_id}',
  'GET /problems/{id}/samples/{number}/{part}',
  'GET /problems/{id}/obstacles',
]
