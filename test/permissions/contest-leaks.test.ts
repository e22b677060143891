import { expect, test } from 'vitest'
import { contestChanged } from '../../src/modules/judge/contests/changes.ts'
import { holdContest, updateContest } from '../../src/modules/judge/contests/store.ts'
import { insertJudging } from '../../src/modules/judge/submissions/store.ts'
import { expectStatus } from '../harness/client.ts'
import { contestAccount } from '../harness/contest-accounts.ts'
import { judgeOf, MINUTE, storeContest, storeContestSubmission, storeEntrant, storeRun } from '../harness/contests.ts'
import { finishWith, publishProblem, uploadProblem } from '../harness/judge.ts'
import { differences, holding, PACKAGE, PLANTED, walkAs } from '../harness/leaks.ts'
import { requestsFor } from '../harness/route-walk.ts'
import { startTestServer } from '../harness/server.ts'

/** Each test makes some ten thousand requests. */
const LONG = { timeout: 360_000 }

/** A is the organiser's and hidden. B is public, and belongs to a rival. The clock stands still, so answers repeat. */
async function arrange(minutesSinceStart) {
  const server = await startTestServer({ TOKIBA_RATE_LIMITS: 'off' })
  const [organiser, setter] = [await server.signUp('olga', 'setter'), await server.signUp('sam', 'setter')]
  const [victim, rival] = [await server.signUp('vic'), await server.signUp('rita')]
  const problems = [await uploadProblem(organiser, PACKAGE), await publishProblem(setter)]
  const starts_at = server.clock.now() - minutesSinceStart * MINUTE
  const columns = { problems, starts_at, freezes_at: starts_at + 240 * MINUTE, gold_medals: 1 }
  const contest = await storeContest(server, organiser, columns)
  const entrant = await storeEntrant(server, contest, 'Victims', { members: [victim] })
  const account = await contestAccount(server, contest, 'team1')
  const rivals = [account.entrant]
  for (const person of [rival, setter]) {
    rivals.push(await storeEntrant(server, contest, person.username, { members: [person] }))
  }
  await server.drain()
  const nowMs = server.clock.now()
  server.clock.now = () => nowMs
  const viewers = { guest: server.guest, rival, setter, account }
  return { server, organiser, victim, problems, contest, entrant, rivals, viewers }
}

async function probesFor({ server, organiser, victim, problems, contest, entrant }, runIds) {
  const read = async (path) => expectStatus(await organiser.get(`/problems/${problems[0].id}${path}`), 200)
  const problemIds = problems.map(({ id }) => id)
  const placedIds = contest.problems.map(({ id }) => id)
  const sent = runIds.length > 0 ? runIds : ['x']
  const requests = await requestsFor(server, {
    after: {
      ...{ contests: [contest.id], submissions: sent, runs: sent, judgements: sent },
      ...{ entrants: [entrant.id], teams: [entrant.id], balloons: [entrant.id] },
      ...{ users: [victim.id], solvers: [victim.username], samples: [1], versions: [1] },
      problems: [...problemIds, placedIds[0], 'A'],
      awards: ['winner', 'gold-medal', `first-to-solve-${placedIds[0]}`],
      files: /(?<=files\/)\w+/.exec((await read('')).statements[0].html),
      solutions: (await read('/solutions')).items.map(({ id }) => id),
    },
    named: {
      ...{ q: ['zanzib', 'vic'], name: ['secret/1'], label: ['A'], username: [victim.username] },
      ...{ problem_id: [...problemIds, ...placedIds], submission_id: sent, entrant_id: [entrant.id] },
    },
    queries: {
      '/submissions': ['AC', 'WA'].map((verdict) => `?author=anyone&problem_id=${problemIds[1]}&verdict=${verdict}`),
    },
  })
  const body = { contest_id: contest.id, problem_id: problemIds[1], verdict: 'AC', reason: 'To see what it answers' }
  return { reads: requests.filter(({ method }) => method === 'GET'), requests, body }
}

/** Returns the function that gives what they have heard. A last event that all may hear shows that none is under way. */
async function listen({ server, contest, entrant, viewers }, runIds) {
  const own = ['contest', 'contest-jury', 'contest-staff'].map((kind) => `${kind}:${contest.id}`)
  const topics = [...own, `contest-entrant:${entrant.id}`, ...runIds.map((id) => `submission:${id}`)]
  expect((await viewers.guest.get(`/live?topics=${own[0]}`)).status).toBe(401)
  const streams = await Promise.all(['rival', 'setter', 'account'].map((name) => viewers[name].live(...topics)))
  return async () => {
    const judge = judgeOf(server)
    await judge.db.transaction((tx) => judge.contestTopics.everyone.publishOnCommit(tx, contest.id, { kind: 'last' }))
    for (const { events } of streams) await expect.poll(() => events.at(-1)?.data.kind).toBe('last')
    return streams.flatMap(({ events }) => events.slice(0, -1))
  }
}

test('before the start, no route and no event tells of a problem, or that there is one', LONG, async () => {
  const world = await arrange(-60)
  const { server, organiser, problems, contest, viewers } = world
  const { reads, requests, body } = await probesFor(world, [])
  const kinds = ['title', 'statement', 'sample', 'test', 'solution']
  const ofOrganiser = await walkAs(server, { organiser }, reads)
  expect(kinds.filter((kind) => holding(ofOrganiser, [kind]).length === 0)).toEqual([])

  const heard = await listen(world, [])
  const trial = { contest_id: contest.id, problem_id: problems[0].id, language: 'javascript', source: PLANTED.source }
  expectStatus(await organiser.post('/submissions', trial), 202)
  await server.drain()
  expect(await heard()).toEqual([])

  const withProblems = await walkAs(server, viewers, reads)
  const place = (change) =>
    judgeOf(server).db.transaction(async (tx) => {
      await holdContest(tx, contest.id)
      await change(tx).execute()
    })
  await place((tx) => tx.deleteFrom('contest_problems'))
  expect(differences(withProblems, await walkAs(server, viewers, reads))).toEqual([])
  await place((tx) => tx.insertInto('contest_problems').values(contest.problems))
  expect(holding(await walkAs(server, viewers, requests, body), [...kinds, 'source'])).toEqual([])
})

test(
  'in the freeze and after the end, no route and no event tells of a verdict, a source or a secret test',
  LONG,
  async () => {
    const world = await arrange(299)
    const { server, organiser, victim, contest, entrant, rivals, viewers } = world
    const judge = judgeOf(server)
    for (const rival of rivals) await storeRun(server, contest, rival, 'A', 10, 'WA')
    const sent = []
    for (const label of ['A', 'B']) {
      const source = PLANTED.source
      sent.push(await storeContestSubmission(server, contest, entrant, victim, label, 250, null, { source }))
    }
    const runIds = sent.map(({ id }) => id)
    const { reads, requests, body } = await probesFor(world, runIds)
    async function judgeAll(verdict, number) {
      for (const { id, judgingId } of sent) {
        const row = { id: judge.newId(), submission_id: id, number, problem_version: 1, created_at: 0 }
        if (number > 1) await judge.db.transaction((tx) => insertJudging(tx, row))
        await finishWith(server, { judgingId: number > 1 ? row.id : judgingId }, verdict)
        await judge.db.transaction((tx) => judge.submissionTopic.publishOnCommit(tx, id, { status: 'done', verdict }))
      }
      await server.drain()
    }

    await server.drain()
    const heard = await listen(world, runIds)
    const unjudged = await walkAs(server, viewers, reads)
    await judgeAll('WA', 1)
    const wrong = await walkAs(server, viewers, reads)
    await judgeAll('AC', 2)
    const accepted = await walkAs(server, viewers, reads)
    expect([...differences(unjudged, wrong), ...differences(wrong, accepted)]).toEqual([])

    server.clock.now = () => contest.ends_at + 1
    const acceptedAtEnd = await walkAs(server, viewers, reads)
    await judgeAll('WA', 3)
    expect(differences(acceptedAtEnd, await walkAs(server, viewers, reads))).toEqual([])
    await judgeAll('AC', 4)
    expect(await heard()).toEqual([])

    const secrets = ['test', 'solution', 'source']
    const ofOrganiser = await walkAs(server, { organiser }, reads)
    expect(secrets.filter((kind) => holding(ofOrganiser, [kind]).length === 0)).toEqual([])
    const writes = requests.filter(({ method }) => method !== 'GET')
    const written = await walkAs(server, viewers, writes, body)
    expect([accepted, acceptedAtEnd, written].flatMap((answers) => holding(answers, secrets))).toEqual([])

    // The same walk does notice the verdicts once they are public.
    await judge.db.transaction(async (tx) => {
      await updateContest(tx, contest.id, { thawed_at: server.clock.now() })
      await contestChanged(judge, tx, contest.id, { rerank: true })
    })
    const board = { method: 'GET', path: `/contests/${contest.id}/scoreboard` }
    const thawed = await walkAs(server, { guest: server.guest }, [board])
    expect([thawed, accepted].map((answers) => answers[`guest: GET ${board.path}`].includes('"solved":2'))).toEqual([
      true,
      false,
    ])
  },
)
