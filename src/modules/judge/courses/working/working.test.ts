import { expect, vi } from 'vitest'
import { storeTry } from '../../../../../test/harness/assignments.ts'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { judgeOf, MINUTE } from '../../../../../test/harness/contests.ts'
import { storeAssignment, storeCourse, storeMember } from '../../../../../test/harness/courses.ts'
import { sitExam, storeExam } from '../../../../../test/harness/exams.ts'
import {
  countsOf,
  finishWith,
  importProblem,
  publishProblem,
  RIGHT,
  storeJudged,
  untilJudged,
  waitingJudgings,
} from '../../../../../test/harness/judge.ts'
import { startTestServer, test } from '../../../../../test/harness/server.ts'
import { TURNED_AT_ONCE } from './secrecy.ts'

const program = (assignment, problem, changes) => ({
  ...{ assignment_id: assignment.id, problem_id: problem.id, language: 'javascript', source: RIGHT },
  ...changes,
})
const itemsOf = async (person, path) => expectStatus(await person.get(path), 200).items
const triesOf = (server) =>
  judgeOf(server).db.primary.selectFrom('assignment_tries').selectAll().orderBy('id').execute()

async function classroom(server) {
  const [tess, ann, ben] = [await server.signUp('tess'), await server.signUp('ann'), await server.signUp('ben')]
  return {
    tess,
    ann,
    ben,
    course: await storeCourse(server, tess, { students: [ann, ben], languages: '["javascript"]' }),
  }
}

test("an assignment takes work from its students within each one's terms, in its languages and for its problems", async () => {
  const server = await startTestServer({ TOKIBA_QUEUES: 'none' })
  const { tess, ann, ben, course } = await classroom(server)
  const problem = await importProblem(server, {}, { visibility: 'hidden' })
  const other = await importProblem(server, { 'data/secret/1.in': '1\n' }, { name: 'other' })
  const now = server.clock.now()
  const assignment = await storeAssignment(server, course, [problem], {
    opens_at: now + MINUTE,
    due_at: now + 2 * MINUTE,
    late_minutes: 1,
  })
  const base = `/assignments/${assignment.id}`
  async function answer(person, changes, path = '/submissions') {
    const { status, body } = await person.post(path, program(assignment, problem, changes))
    return body.errors?.[0].code ?? body.code ?? status
  }

  for (const path of ['/submissions', '/runs']) {
    expect(await answer(ann, {}, path)).toBe('assignment_not_open')
    expect(await answer(ann, { problem_id: other.id }, path)).toBe('assignment_not_open')
    expect(await answer(tess, {}, path)).toBe(202)
  }
  expect(await triesOf(server)).toEqual([])
  server.clock.advance(MINUTE)
  expect(await answer(await server.signUp('zed'))).toBe('assignment_not_found')
  expect(await answer(ann, { language: 'python' })).toBe('language_not_allowed')
  expect(await answer(ann, { problem_id: other.id })).toBe('problem_not_found')
  expect(await answer(ann, { assignment_id: null })).toBe('problem_not_found')
  expect(await answer(ann, { contest_id: 'x' })).toBe('invalid')
  expect(await answer(ann)).toBe(202)
  server.clock.advance(MINUTE)
  expect(await answer(ben)).toBe(202)
  server.clock.advance(MINUTE)
  expect(await answer(ben)).toBe('assignment_closed')
  const lateness = async () =>
    (await itemsOf(tess, `${base}/submissions`)).map((work) => [work.author_name, work.is_late, work.is_trial])
  expect(await lateness()).toEqual([
    ['ben', true, false],
    ['ann', false, false],
    ['tess', false, true],
  ])

  await tess.put(`${base}/extensions/${ben.id}`, { due_at: new Date(now + 9 * MINUTE).toISOString() })
  expect((await lateness())[0]).toEqual(['ben', false, false])
  expect([await answer(ben), await answer(ann)]).toEqual([202, 'assignment_closed'])
  for (const judging of await waitingJudgings(server)) await finishWith(server, judging, 'AC')
  expect(await triesOf(server)).toMatchObject(Array(3).fill({ verdict: 'AC', share: 1 }))
  expect((await itemsOf(ben, `${base}/problems`))[0]).toMatchObject({ my_status: 'solved', my_try_count: 2 })
})

test("course work is for its author and the staff, who alone rejudge it, and not for the problem's owner", async () => {
  const server = await startTestServer({ TOKIBA_QUEUES: 'none' })
  const { ann, ben, course } = await classroom(server)
  const [otto, ada] = [await server.signUp('otto', 'setter'), await server.signUp('ada')]
  await storeMember(server, course, ada, 'assistant')
  const problem = await publishProblem(otto)
  const assignment = await storeAssignment(server, course, [problem])
  const base = `/assignments/${assignment.id}`
  const { id } = await storeTry(server, assignment, ann, 'A', 'AC')
  await storeTry(server, assignment, ben, 'A', 'WA')
  const practice = await storeJudged(server, ann, problem, 'AC')

  const statuses = await Promise.all(
    [ann, ada, ben, otto].map(async (person) => (await person.get(`/submissions/${id}`)).status),
  )
  expect(statuses).toEqual([200, 200, 404, 404])
  expect((await ann.put(`/submissions/${id}/sharing`)).body.code).toBe('course_work_private')
  expect((await ben.get(`${base}/submissions?username=ann`)).status).toBe(403)
  expect(await itemsOf(otto, `/submissions?author=anyone&problem_id=${problem.id}`)).toMatchObject([
    { id: practice.id },
  ])
  expect((await otto.get(`/rejudges/count?problem_id=${problem.id}`)).body.count).toBe(1)
  expect(await countsOf(otto, problem)).toEqual([3, 2])

  const rejudge = expectStatus(await ada.post(`${base}/rejudges`, { label: 'A', verdict: 'AC' }), 202)
  const waiting = await waitingJudgings(server)
  expect(waiting).toMatchObject([{ submission_id: id }])
  await finishWith(server, waiting[0], 'TLE')
  expect((await triesOf(server))[0]).toMatchObject({ id, verdict: 'TLE', share: 0 })
  expect(await itemsOf(ada, `${base}/rejudges`)).toMatchObject([{ status: 'done', changed_count: 1 }])
  expect(await itemsOf(otto, '/rejudges')).toEqual([])
  expect((await otto.get(`/rejudges/${rejudge.id}/submissions`)).status).toBe(404)
})

test('a held result looks the same whatever it is, until it is released and counted once', async ({ server }) => {
  const { tess, ann, ben, course } = await classroom(server)
  const problem = await importProblem(server)
  const assignment = await storeAssignment(server, course, [problem], { holds_results: 1 })
  const base = `/assignments/${assignment.id}`
  const passed = await storeTry(server, assignment, ann, 'A', 'AC', { compileOutput: 'warning' })
  const failed = await storeTry(server, assignment, ann, 'A', 'WA')
  const broken = await storeTry(server, assignment, ann, 'A', 'CE', { compileOutput: 'missing ;' })
  for (let sent = 0; sent < TURNED_AT_ONCE; sent++) await storeTry(server, assignment, ben, 'A', 'WA')
  const read = async (person, { id }) => ({ ...(await person.get(`/submissions/${id}`)).body, id: '', created_at: '' })
  async function clues() {
    await server.drain()
    return [
      (await itemsOf(ann, '/submissions?verdict=AC')).length,
      (await itemsOf(ann, `${base}/submissions?verdict=WA`)).length,
      (await itemsOf(ann, '/submissions')).filter(({ verdict }) => verdict === 'AC').length,
      (await itemsOf(ann, '/problems?status=solved')).length,
      (await itemsOf(ann, '/problems'))[0].my_status,
      (await itemsOf(ann, `${base}/problems`))[0].my_status,
      (await ann.get(base)).body.my_progress.solved_count,
      (await ann.get('/solvers/ann')).body.solved_count,
      await countsOf(ann, problem),
    ]
  }
  const none = [0, 0, 0, 0, 'attempted', 'submitted', null, 0, [0, 0]]

  expect(await read(ann, passed)).toEqual(await read(ann, failed))
  expect(await read(ann, passed)).toMatchObject({ status: 'done', verdict: null, is_result_held: true })
  expect(await read(ann, broken)).toMatchObject({ verdict: 'CE', compile_output: 'missing ;' })
  expect((await read(tess, passed)).verdict).toBe('AC')
  expect(await clues()).toEqual(none)
  await tess.patch(base, { holds_results: false })
  await tess.patch(base, { title: 'Again' })
  expect(await clues()).toEqual([1, 1, 1, 1, 'solved', 'solved', 1, 1, [TURNED_AT_ONCE + 3, 1]])
  await tess.patch(base, { holds_results: true })
  expect(await clues()).toEqual(none)
})

test("a sitter gets only the exam's work, and hears of a real judging only that it has begun", async ({ server }) => {
  const { tess, ann, course } = await classroom(server)
  const problem = await importProblem(server)
  const homework = await storeAssignment(server, course, [problem])
  const earlier = [await storeTry(server, homework, ann, 'A', 'WA'), await storeJudged(server, ann, problem, 'WA')]
  const oldRun = expectStatus(await ann.post('/runs', program(homework, problem)), 202)
  await expect.poll(async () => (await ann.get(`/runs/${oldRun.id}`)).body.status).toBe('done')
  const exam = await storeExam(server, course, [problem], { holds_results: 1 })
  expect((await ann.post('/submissions', program(exam, problem))).body.code).toBe('exam_not_sitting')
  await sitExam(ann, exam)
  for (const path of [`/runs/${oldRun.id}`, ...earlier.map(({ id }) => `/submissions/${id}`)]) {
    expect((await ann.get(path)).status).toBe(404)
  }
  expect((await ann.post('/submissions', program(homework, problem))).status).toBe(404)

  const topics = server.apps.map(({ modules }) => modules.judge.context.submissionTopic)
  const spies = topics.flatMap((topic) => [vi.spyOn(topic, 'publish'), vi.spyOn(topic, 'publishOnCommit')])
  const sent = expectStatus(await ann.post('/submissions', program(exam, problem)), 202)
  expect((await untilJudged(tess, sent.id)).verdict).toBe('AC')
  const events = spies.flatMap((spy) => spy.mock.calls.map((call) => call.at(-1)))
  expect(events.filter(({ status }) => status !== 'compiling')).toEqual([
    { status: 'done', verdict: null, score: null },
  ])
  expect(await itemsOf(ann, `/assignments/${exam.id}/submissions`)).toMatchObject([{ id: sent.id, verdict: null }])
  const run = expectStatus(await ann.post('/runs', program(exam, problem)), 202)
  await expect.poll(async () => (await ann.get(`/runs/${run.id}`)).body.verdict).toBe('AC')

  // Its results alone leave it out of the counters, which would tell which public problem it has.
  await tess.patch(`/assignments/${exam.id}`, { holds_results: false })
  await server.drain()
  expect([(await ann.get(`/submissions/${sent.id}`)).body.verdict, await countsOf(tess, problem)]).toEqual([
    'AC',
    [2, 0],
  ])
})
