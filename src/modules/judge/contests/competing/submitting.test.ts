import { expect, vi } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { contestAccount } from '../../../../../test/harness/contest-accounts.ts'
import { judgeOf, MINUTE, storeContest, storeEntrant, storeStaff } from '../../../../../test/harness/contests.ts'
import { finishWith, importProblem, RIGHT, waitingJudgings } from '../../../../../test/harness/judge.ts'
import { openTestPlatform } from '../../../../../test/harness/platform.ts'
import { startTestServer, test } from '../../../../../test/harness/server.ts'
import { JUDGE_QUEUE } from '../../submissions/capacity.ts'
import { judgeSubmission } from '../../submissions/judging.ts'
import { updateContest } from '../store.ts'

const program = (contest, problem, changes) => ({
  ...{ contest_id: contest?.id, problem_id: problem.id, language: 'javascript', source: RIGHT },
  ...changes,
})
const runsOf = (server) => judgeOf(server).db.primary.selectFrom('contest_runs').selectAll().orderBy('id').execute()
const change = (server, contest, columns) =>
  judgeOf(server).db.transaction((tx) => updateContest(tx, contest.id, columns))

test('a contest takes programs only from its entrants, while it runs, in its languages and for its problems', async () => {
  const server = await startTestServer({ TOKIBA_QUEUES: 'none' })
  const problem = await importProblem(server, {}, { visibility: 'hidden' })
  const other = await importProblem(server, { 'data/secret/1.in': '1\n' }, { name: 'other' })
  const starts_at = server.clock.now() + MINUTE
  const rules = { problems: [problem], entry: 'registration', starts_at, languages: '["javascript"]' }
  const contest = await storeContest(server, null, rules)
  const [ann, ben, cat, jude, runa] = await Promise.all(
    ['ann', 'ben', 'cat', 'jude', 'runa'].map((name) => server.signUp(name)),
  )
  await storeEntrant(server, contest, 'Ann', { members: [ann] })
  await storeEntrant(server, contest, 'Cat', { members: [cat], disqualified_at: 1 })
  await storeStaff(server, contest, jude, 'judge')
  await storeStaff(server, contest, runa, 'runner')
  const confined = await contestAccount(server, contest, 'team1')
  async function answer(person, changes) {
    const replies = []
    for (const path of ['/submissions', '/runs']) {
      const { status, body } = await person.post(path, program(contest, problem, changes))
      replies.push(body.errors?.[0].code ?? body.code ?? status)
    }
    expect(replies[1]).toBe(replies[0])
    return replies[0]
  }

  expect(await answer(ann)).toBe('contest_not_started')
  expect(await answer(ann, { problem_id: other.id })).toBe('contest_not_started')
  expect(await answer(jude)).toBe(202)
  expect(await runsOf(server)).toEqual([])
  expect((await jude.get(`/contests/${contest.id}/my-runs`)).body.items).toMatchObject([{ problem: { label: 'A' } }])

  server.clock.advance(MINUTE)
  expect(await answer(ben)).toBe('entry_required')
  expect(await answer(cat)).toBe('contest_disqualified')
  expect(await answer(runa)).toBe('forbidden')
  expect(await answer(ann, { language: 'python' })).toBe('language_not_allowed')
  expect(await answer(ann, { problem_id: other.id })).toBe('problem_not_found')
  expect(await answer(ann, { contest_id: null })).toBe('problem_not_found')
  expect(await answer(confined, { contest_id: null, problem_id: other.id })).toBe('forbidden')
  const second = await storeContest(server, null, { problems: [other] })
  expect(await answer(confined, { contest_id: second.id, problem_id: other.id })).toBe('contest_not_found')
  expect([await answer(ann), await answer(confined)]).toEqual([202, 202])
  expect(await runsOf(server)).toHaveLength(2)

  await change(server, contest, { ends_at: server.clock.now() })
  expect(await answer(ann)).toBe('contest_closed')
  await change(server, contest, { finalized_at: server.clock.now() })
  expect(await answer(jude)).toBe('contest_finalized')
})

test('a run from the last second counts, though it is stored and judged after the end', async () => {
  const server = await startTestServer({ TOKIBA_QUEUES: 'default' })
  const problem = await importProblem(server)
  const ann = await server.signUp('ann')
  const contest = await storeContest(server, null, { problems: [problem], ends_at: server.clock.now() + MINUTE })
  for (const { modules } of server.apps) {
    vi.spyOn(modules.judge.context.rateLimits.submissions, 'consume').mockImplementation(async () =>
      server.clock.advance(2 * MINUTE),
    )
  }
  expectStatus(await ann.post('/submissions', program(contest, problem)), 202)
  expect((await ann.post('/submissions', program(contest, problem))).body.code).toBe('contest_closed')

  await finishWith(server, (await waitingJudgings(server))[0], 'AC')
  const { items } = (await ann.get(`/contests/${contest.id}/problems`)).body
  expect(items).toMatchObject([{ my_result: { solved_minute: 1, tries: 1 }, is_open_for_practice: true }])
  await expect.poll(async () => (await ann.get(`/problems/${problem.id}`)).body.accepted_count).toBe(1)
})

test('contest submissions are judged before practice, entrants take turns, and a first one enters its author', async () => {
  const server = await startTestServer({ TOKIBA_QUEUES: 'none' })
  const problem = await importProblem(server)
  const contest = await storeContest(server, null, { problems: [problem] })
  const [pat, ann, amy, ben] = await Promise.all(['pat', 'ann', 'amy', 'ben'].map((name) => server.signUp(name)))
  await storeEntrant(server, contest, 'Owls', { members: [ann, amy] })
  const names = new Map()
  for (const [name, people, place] of [
    ['practice', [pat], undefined],
    ['owls', [ann, amy, ann, amy], contest],
    ['ben', [ben, ben], contest],
  ]) {
    const sending = people.map((person) => person.post('/submissions', program(place, problem)))
    for (const reply of await Promise.all(sending)) names.set(expectStatus(reply, 202).id, name)
  }
  expect(new Set((await runsOf(server)).map((run) => run.entrant_id)).size).toBe(2)
  expect((await ben.get(`/contests/${contest.id}`)).body.my_entrant.name).toBe('ben')
  const nameOf = new Map((await waitingJudgings(server)).map((each) => [each.judgingId, names.get(each.submission_id)]))
  await server.stop()

  const { jobs } = await openTestPlatform({ installation: server.env, env: { TOKIBA_QUEUES: JUDGE_QUEUE } })
  const started = []
  jobs.handle(judgeSubmission, { run: async ({ judgingId }) => void started.push(nameOf.get(judgingId)) })
  jobs.setConcurrency(JUDGE_QUEUE, 1)
  await jobs.start()
  await jobs.drain()
  expect(started.join(' ')).toBe('owls ben owls ben owls owls practice')
})
