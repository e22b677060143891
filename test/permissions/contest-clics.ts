import { CLICS_COLLECTIONS } from '../../src/contracts/judge/contests/clics-api.ts'
import { attempt, ENDED, event, feedForm, pastContest } from '../harness/clics.ts'
import { judgeOf, MINUTE, storeContest, storeEntrant, storeRun } from '../harness/contests.ts'
import { publishProblem, storeSubmission } from '../harness/judge.ts'
import { ANYONE, BY_ROLE } from './expected.ts'

const CONTEST = 'GET /clics/contests/{id}'
const HIDDEN = { guest: 404, stranger: 404, owner: 200 }

/** One object of each collection. */
const ID_OF = {
  'judgement-types': 'AC',
  languages: 'cpp',
  problems: 'a',
  groups: 'east',
  organizations: 'u',
  teams: 't1',
  submissions: '1',
  judgements: '1',
  clarifications: 'news',
  awards: 'winner',
}

/** A finalised contest that outsiders may not see at all. */
async function byInvitation({ server, owner }) {
  const objects = [
    event('groups', { id: 'east' }),
    event('organizations', { id: 'u' }),
    attempt('1', 't1', 'a', '0:01:00', 'AC'),
  ]
  const feed = pastContest(objects, { state: { ...ENDED, finalized: ENDED.ended } })
  const { id } = (await owner.post('/contests/import', feedForm(feed))).body
  await judgeOf(server).db.transaction(async (tx) => {
    await tx.updateTable('contests').set({ entry: 'invitation' }).execute()
    const news = { id: 'news', contest_id: id, position: 1, text: 'Welcome', created_at: 0 }
    await tx.insertInto('contest_clarifications').values(news).execute()
  })
  return id
}

const hidden = (suffix) => ({
  expected: HIDDEN,
  role: 'setter',
  arrange: async (context) => ({ path: `/clics/contests/${await byInvitation(context)}${suffix}` }),
})

/** A public contest with one run, which was accepted in the freeze. */
async function frozen({ server, owner }, options) {
  const starts_at = server.clock.now() - 250 * MINUTE
  const contest = await storeContest(server, owner, { starts_at, freezes_at: starts_at + 240 * MINUTE, ...options })
  const run = await storeRun(server, contest, await storeEntrant(server, contest, 'Ants'), 'A', 245, 'AC')
  return { path: `/clics/contests/${contest.id}`, run }
}

const inFreeze = (suffix, secret) => ({
  expected: ANYONE(200),
  role: 'setter',
  arrange: async (context) => ({ path: (await frozen(context)).path + suffix, secret }),
})

const beforeStart = (suffix) => ({
  expected: ANYONE(200),
  role: 'setter',
  async arrange({ server, owner }) {
    const { id } = await storeContest(server, owner, { starts_at: server.clock.now() + 60 * MINUTE })
    return { path: `/clics/contests/${id}${suffix}`, secret: 'Puzzle' }
  },
})

const contestApi = {
  'GET /clics/': { expected: ANYONE(200) },
  'GET /clics/contests': {
    expected: ANYONE(200),
    role: 'setter',
    arrange: async (context) => ({ secret: await byInvitation(context) }),
  },
  ...Object.fromEntries(['', '/access', '/account', '/state'].map((suffix) => [CONTEST + suffix, hidden(suffix)])),
  ...Object.fromEntries(
    Object.keys(CLICS_COLLECTIONS).flatMap((type) => [
      [`${CONTEST}/${type}`, hidden(`/${type}`)],
      [`${CONTEST}/${type}/{object_id}`, hidden(`/${type}/${ID_OF[type]}`)],
    ]),
  ),
  [`${CONTEST}/problems`]: beforeStart('/problems'),
  [`${CONTEST}/judgements`]: inFreeze('/judgements', 'judgement_type_id'),
  [`${CONTEST}/scoreboard`]: inFreeze('/scoreboard', '"solved":true'),
  [`${CONTEST}/event-feed`]: [
    hidden('/event-feed'),
    beforeStart('/event-feed?stream=false'),
    inFreeze('/event-feed?stream=false', 'judgement_type_id'),
  ],
  [`${CONTEST}/submissions/{object_id}/files`]: {
    expected: HIDDEN,
    role: 'setter',
    async arrange(context) {
      const { server, owner, stranger } = context
      await server.stopJobs()
      const problem = await publishProblem(owner)
      const { path, run } = await frozen(context, { problems: [problem] })
      const { id } = await storeSubmission(server, stranger, problem)
      await judgeOf(server).db.transaction((tx) => tx.updateTable('contest_runs').set({ submission_id: id }).execute())
      return { path: `${path}/submissions/${run.id}/files` }
    },
  },
}

export const confined = Object.keys(contestApi)

export const cases = {
  ...contestApi,
  'POST /contests/import': {
    expected: BY_ROLE(201),
    ownerRole: 'setter',
    arrange: () => ({ body: () => feedForm(pastContest()) }),
  },
}
