import { expect } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { contestAccount } from '../../../../../test/harness/contest-accounts.ts'
import {
  judgeOf,
  MINUTE,
  storeContest,
  storeContestSubmission,
  storeEntrant,
  storeRun,
  storeStaff,
} from '../../../../../test/harness/contests.ts'
import {
  enqueueJudging,
  importProblem,
  publishProblem,
  untilJudged,
  uploadProblem,
} from '../../../../../test/harness/judge.ts'
import { doublerUpTo, SCORED_DOUBLING } from '../../../../../test/harness/jury.ts'
import { needs } from '../../../../../test/harness/needs.ts'
import { runAndWait } from '../../../../../test/harness/runs.ts'
import { test } from '../../../../../test/harness/server.ts'
import { updateContest } from '../store.ts'

const change = (server, contest, columns) =>
  judgeOf(server).db.transaction((tx) => updateContest(tx, contest.id, columns))

const ILLUSTRATED = {
  'statement/problem.en.md': 'Print twice this: ![a figure](figure.svg)\n',
  'statement/figure.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
}

test('a hidden problem opens to entrants at the start, with its files and without hints', async ({ server }) => {
  const [sam, ann, ben] = [await server.signUp('sam', 'setter'), await server.signUp('ann'), await server.signUp('ben')]
  const problem = await uploadProblem(sam, ILLUSTRATED)
  const hints = { tags: ['greedy'], difficulty: 3, credit: { author: null, source: 'Old Cup', license: null } }
  const { statements } = expectStatus(await sam.patch(`/problems/${problem.id}`, { revision: 1, ...hints }), 200)
  const starts_at = server.clock.now() + MINUTE
  const contest = await storeContest(server, sam, { problems: [problem], entry: 'registration', starts_at })
  await storeEntrant(server, contest, 'Ann', { members: [ann] })
  const confined = await contestAccount(server, contest, 'team1')
  const statement = `/contests/${contest.id}/problems/a`
  const figure = /\/problems\/\w+\/files\/\w+/.exec(statements[0].html)[0]
  const paths = [statement, figure, ...['samples/1/input', 'obstacles'].map((end) => `/problems/${problem.id}/${end}`)]
  async function readers() {
    const names = []
    for (const [name, person] of Object.entries({ guest: server.guest, ann, ben, confined })) {
      const opened = new Set(await Promise.all(paths.map(async (path) => (await person.get(path)).status === 200)))
      expect(opened.size, name).toBe(1)
      if (opened.has(true)) names.push(name)
    }
    return names
  }

  expect(await readers()).toEqual([])
  server.clock.advance(MINUTE)
  expect(await readers()).toEqual(['ann', 'confined'])
  expect(JSON.stringify((await ann.get(statement)).body)).not.toMatch(/greedy|Old Cup|doubling|"difficulty":3/)
  expect((await ann.get(`/problems/${problem.id}`)).status).toBe(404)
  const listed = (await ben.get(`/contests/${contest.id}/problems`)).body.items
  expect(listed).toMatchObject([{ label: 'A', title: 'Doubling', problem_id: null }])
  const titlesFor = async (person) => (await person.get(`/contests/${contest.id}/problems`)).body.items[0].titles
  expect([await titlesFor(ann), await titlesFor(ben)]).toEqual([{ en: 'Doubling' }, {}])
  await change(server, contest, { entry: 'public' })
  expect(await readers()).toEqual(['guest', 'ann', 'ben', 'confined'])
  await change(server, contest, { ends_at: server.clock.now() })
  expect(await readers()).toEqual(['ann', 'confined'])
  await change(server, contest, { opens_for_practice: 0 })
  expect(await readers()).toEqual([])

  const open = await importProblem(server)
  const hiddenFor = async (person) => (await person.get('/problems?visibility=hidden')).body.items.map(({ id }) => id)
  expect([await hiddenFor(sam), await hiddenFor(ann)]).toEqual([[problem.id], []])
  expect((await confined.get(`/problems/${open.id}/samples/1/input`)).status).toBe(404)
})

test('borrowing a public problem gives a jury none of its secrets, and ends when it is hidden', async ({ server }) => {
  const [sam, eve] = [await server.signUp('sam', 'setter'), await server.signUp('eve', 'setter')]
  const problem = await publishProblem(sam)
  const contest = await storeContest(server, eve, { problems: [problem] })
  await judgeOf(server).db.transaction((tx) => tx.updateTable('contest_problems').set({ is_borrowed: 1 }).execute())
  const team = await contestAccount(server, contest, 'team1')
  const tests = [{ name: 'secret/1', number: 2, isSample: false, verdict: 'WA', timeMs: 1, memoryKb: 1 }].map(
    (each) => ({ ...each, reason: null, message: '', checkerMessage: 'wanted -14', stdout: '', stderr: '' }),
  )
  const measured = { tests, timeMs: 1, memoryKb: 1 }
  const { id } = await storeContestSubmission(server, contest, team.entrant, team, 'A', 0, 'WA', measured)
  const seen = (await eve.get(`/submissions/${id}`)).body.tests
  expect(seen).toMatchObject([{ number: 2, name: null, checker_message: null }])

  const reworked = { revision: (await sam.get(`/problems/${problem.id}`)).body.revision, title: 'Exam 1' }
  expectStatus(await sam.patch(`/problems/${problem.id}`, { ...reworked, visibility: 'hidden' }), 200)
  expect((await eve.get(`/contests/${contest.id}/problems/A`)).body.code).toBe('contest_problem_closed')
  expect((await eve.get(`/problems/${problem.id}/samples/1/input`)).status).toBe(404)
  const program = { contest_id: contest.id, problem_id: problem.id, language: 'javascript', source: '1' }
  expect((await eve.post('/runs', program)).body.code).toBe('problem_not_found')
  for (const path of [`/contests/${contest.id}/problems`, `/submissions/${id}`]) {
    expect(JSON.stringify(expectStatus(await eve.get(path), 200))).not.toContain('Exam 1')
  }
})

test('ICPC rules tell a team only the verdict, IOI rules its subtasks, and the jury sees all', async ({
  server,
  skip,
}) => {
  needs(skip, 'gcc')
  const [sam, jude] = [await server.signUp('sam', 'setter'), await server.signUp('jude')]
  const problem = await uploadProblem(sam, SCORED_DOUBLING)
  const contest = await storeContest(server, sam, { problems: [problem] })
  await storeStaff(server, contest, jude, 'judge')
  const ann = await contestAccount(server, contest, 'ann')
  const amy = await contestAccount(server, contest, 'amy', { entrant: ann.entrant })
  const program = { contest_id: contest.id, problem_id: problem.id, language: 'javascript', source: doublerUpTo(10) }
  const { id, judgingId } = await storeContestSubmission(server, contest, ann.entrant, ann, 'A', 0, null, program)
  const stream = await amy.live(`submission:${id}`)
  await enqueueJudging(server, { judgingId })

  const told = await untilJudged(amy, id)
  const verdictOnly = { verdict: 'WA', score: 0, time_ms: null, memory_kb: null }
  expect(told).toMatchObject({ ...verdictOnly, groups: [], tests: [{ is_sample: true }], judgings: [verdictOnly] })
  await expect.poll(() => stream.events.at(-1)?.data).toEqual({ status: 'done', verdict: 'WA', score: 0 })
  const running = stream.events.filter(({ data }) => data.status === 'running').map(({ data }) => data)
  expect(running).toEqual([{ status: 'running', tests_done: 0, tests_total: 0 }])
  const ownRuns = async () => (await amy.get(`/contests/${contest.id}/my-runs`)).body.items
  expect(await ownRuns()).toMatchObject([{ id, verdict: 'WA', time_ms: null, points: null, author: { id: ann.id } }])
  const ruled = (await jude.get(`/submissions/${id}`)).body
  expect([ruled.score, ruled.tests[2].checker_message]).toEqual([30, 'wanted 864219752'])
  expect((await runAndWait(ann, problem, program)).verdict).toBe('AC')

  const { primary } = judgeOf(server).db
  const run = await primary.selectFrom('contest_runs').selectAll().executeTakeFirst()
  expect([run.share, JSON.parse(run.subtask_shares)]).toMatchObject([0.3, { 'secret/easy': 0.3, 'secret/hard': 0 }])
  await change(server, contest, { rules: 'ioi' })
  const scored = (await amy.get(`/submissions/${id}`)).body
  expect([scored.score, scored.groups.at(-2).score, scored.tests.length]).toEqual([30, 30, 3])
  expect(JSON.stringify(scored)).not.toContain('864219752')
  expect(await ownRuns()).toMatchObject([{ points: 0.3, time_ms: expect.any(Number) }])
})

test('own runs come newest first, by problem and in pages, and know no freeze', async ({ server }) => {
  const starts_at = server.clock.now() - 100 * MINUTE
  const contest = await storeContest(server, null, { starts_at, freezes_at: starts_at + MINUTE })
  const ann = await contestAccount(server, contest, 'ann')
  const sent = []
  for (const [label, minute, verdict] of [
    ['A', 9, 'AC'],
    ['A', 5, 'WA'],
    ['B', 5],
    ['A', 2, 'CE'],
  ]) {
    sent.push((await storeRun(server, contest, ann.entrant, label, minute, verdict)).id)
  }
  const read = async (path) => expectStatus(await ann.get(`/contests/${contest.id}/${path}`), 200)
  const first = await read('my-runs?limit=2')
  const second = await read(`my-runs?limit=2&cursor=${first.next_cursor}`)
  expect([...first.items, ...second.items].map(({ id }) => id)).toEqual([sent[0], sent[2], sent[1], sent[3]])
  expect((await read('my-runs?label=B')).items).toMatchObject([{ status: 'queued', has_source: false }])
  expect((await read('problems')).items.map((problem) => problem.my_result)).toEqual([
    { tries: 2, pending: 0, solved_minute: 9, score: 1 },
    { tries: 0, pending: 1, solved_minute: null, score: 0 },
  ])
})
