import { expectStatus } from './client.ts'
import { MINUTE, storeContest, storeContestSubmission, storeEntrant, storeStaff } from './contests.ts'
import { importProblem } from './judge.ts'

export const BECAUSE = { reason: 'The checker was wrong' }

/**
 * A contest that began 100 minutes ago, with one real problem, a judge `jude`, and the entrants Owls, whose member is
 * `ann`, Bats and Cats. `files` change the problem, and any other option is a column of the contest.
 */
export async function contestWithJury(server, { files, ...columns } = {}) {
  const [admin, jude, ann, ben] = [
    await server.signUp('root', 'admin'),
    await server.signUp('jude'),
    await server.signUp('ann'),
    await server.signUp('ben'),
  ]
  const problem = await importProblem(server, files)
  const starts_at = server.clock.now() - 100 * MINUTE
  const contest = await storeContest(server, admin, { problems: [problem], starts_at, ...columns })
  await storeStaff(server, contest, jude, 'judge')
  const owls = await storeEntrant(server, contest, 'Owls', { members: [ann] })
  const [bats, cats] = [await storeEntrant(server, contest, 'Bats'), await storeEntrant(server, contest, 'Cats')]
  const jury = `/contests/${contest.id}/jury`
  return {
    ...{ admin, jude, ann, problem, contest, owls, bats, cats, jury },
    send: (entrant, minute, verdict, options) =>
      storeContestSubmission(server, contest, entrant, entrant === owls ? ann : ben, 'A', minute, verdict, options),
    read: async (path) => expectStatus(await jude.get(`${jury}${path}`), 200),
    /** Each row as `[name, rank, score, penalty]`. */
    async board(view = 'jury') {
      const { items } = expectStatus(await jude.get(`/contests/${contest.id}/scoreboard?view=${view}`), 200)
      return items.map(({ name, rank, score, penalty }) => [name, rank, score, penalty])
    },
  }
}
