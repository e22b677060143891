import fc from 'fast-check'
import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { addDeadLetters } from '../../../../test/harness/jobs-admin.ts'
import {
  changeAnswer,
  countsOf,
  finishWith,
  importProblem,
  RIGHT,
  storeJudged,
  storeSubmission,
  submitAndWait,
  waitingJudgings,
} from '../../../../test/harness/judge.ts'
import { needs } from '../../../../test/harness/needs.ts'
import { test } from '../../../../test/harness/server.ts'
import { judgeSubmission } from '../submissions/judging.ts'
import { MAX_PENDING, queueNextSlice, SLICE_SIZE } from './slices.ts'

/** No job runs, so each test says when a judging ends, and how. */
async function setUp(server) {
  await server.stopJobs()
  const [admin, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  return {
    ...{ admin, ann, problem: await importProblem(server) },
    rejudge: async (filter) => expectStatus(await admin.post('/rejudges', filter), 202),
    read: async (path) => expectStatus(await admin.get(path), 200),
  }
}

test('a rejudge runs on the current version, and keeps the earlier verdict with its own', async ({ server, skip }) => {
  needs(skip, 'gcc')
  const [admin, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const problem = await importProblem(server)
  const { id } = await submitAndWait(ann, problem, RIGHT)
  await changeAnswer(admin, problem)

  const rejudge = expectStatus(await admin.post('/rejudges', { problem_id: problem.slug }), 202)
  await server.drain()
  expect((await ann.get(`/submissions/${id}`)).body).toMatchObject({
    ...{ verdict: 'WA', problem_version: 2, is_being_rejudged: false },
    judgings: [
      { verdict: 'WA', problem_version: 2, is_current: true },
      { verdict: 'AC', problem_version: 1, is_current: false },
    ],
  })
  expect((await admin.get('/rejudges')).body.items).toMatchObject([
    { id: rejudge.id, status: 'done', judged_count: 1, changes: [{ before: 'AC', after: 'WA', count: 1 }] },
  ])
  expect(await countsOf(ann, problem)).toEqual([1, 0])
})

test('a language that is gone fails, keeps its verdict and holds nothing up', async ({ server }) => {
  await server.restart({ TOKIBA_LANGUAGES: 'javascript' })
  const admin = await server.signUp('root', 'admin')
  const problem = await importProblem(server)
  const stranded = await storeJudged(server, admin, problem, 'AC', 'python')
  await storeJudged(server, admin, problem, 'WA')

  const { id } = expectStatus(await admin.post('/rejudges', {}), 202)
  await expect
    .poll(async () => (await admin.get(`/rejudges/${id}`)).body)
    .toMatchObject({ status: 'done', failed_count: 1, changed_count: 1 })
  expect((await admin.get(`/submissions/${stranded.id}`)).body).toMatchObject({
    verdict: 'AC',
    judgings: [{ verdict: 'JE', fault: expect.stringContaining('No worker judges python') }, { is_current: true }],
  })
})

test('a filter is counted first, and a wrong one starts nothing', async ({ server }) => {
  const { admin, ann, problem, rejudge, read } = await setUp(server)
  const other = await importProblem(server, {}, { name: 'other' })
  await storeJudged(server, ann, problem, 'AC')
  await storeJudged(server, ann, other, 'WA')
  await storeJudged(server, admin, problem, 'WA')
  const python = await storeJudged(server, ann, problem, 'WA', 'python')
  const queries = ['', 'problem_id=doubling', 'username=ANN&verdict=WA', 'language=go', `submission_id=${python.id}`]
  const counts = await Promise.all(queries.map((query) => read(`/rejudges/count?${query}`)))
  expect(counts).toEqual([4, 3, 2, 0, 1].map((count) => ({ count })))

  expect((await admin.post('/rejudges', { language: 'go' })).body.errors).toMatchObject([
    { code: 'nothing_to_rejudge' },
  ])
  expect((await admin.post('/rejudges', { problem: 'doubling' })).status).toBe(422)
  expect((await admin.post('/rejudges', { username: 'nobody' })).body.code).toBe('user_not_found')
  expect((await ann.post('/rejudges', { submission_id: python.id })).status).toBe(403)
  expect((await read('/rejudges')).items).toEqual([])

  const { id } = await rejudge({ problem_id: 'doubling', username: 'ann', verdict: 'WA', language: 'python' })
  expect((await read(`/rejudges/${id}/submissions`)).items).toMatchObject([{ id: python.id, outcome: 'pending' }])
})

test('the old verdict counts meanwhile, a JE leaves it, and a retry takes the failure back', async ({ server }) => {
  const { admin, ann, problem, rejudge, read } = await setUp(server)
  const submission = await storeJudged(server, ann, problem, 'AC')
  const { id } = await rejudge({ submission_id: submission.id })
  const path = `/submissions/${submission.id}`
  expect(await read(path)).toMatchObject({ status: 'done', verdict: 'AC', is_being_rejudged: true })

  const [again] = await waitingJudgings(server)
  await finishWith(server, again, 'JE')
  expect(await read(path)).toMatchObject({ verdict: 'AC', judgings: [{ verdict: 'JE' }, { is_current: true }] })
  expect(await read(`/rejudges/${id}`)).toMatchObject({ status: 'done', failed_count: 1, changed_count: 0 })

  await addDeadLetters(server, judgeSubmission.name, { queue: 'judge', payloads: [again] })
  await admin.post('/admin/jobs/dead/retry', {})
  expect(await read(`/rejudges/${id}`)).toMatchObject({ status: 'running', failed_count: 0 })
  await finishWith(server, again, 'AC')
  expect(await read(`/rejudges/${id}`)).toMatchObject({ status: 'done', judged_count: 1, changed_count: 0 })
  expect((await admin.post(`/rejudges/${id}/cancel`)).body.status).toBe('done')
  expect(await countsOf(ann, problem)).toEqual([1, 1])
})

test('slices may repeat, wait while many are pending, and end with a cancellation', async ({ server }) => {
  const { admin, ann, problem, rejudge, read } = await setUp(server)
  const total = MAX_PENDING + 2 * SLICE_SIZE
  const stored = await Promise.all(Array.from({ length: total }, () => storeSubmission(server, ann, problem)))
  const { id, total_count } = await rejudge({})
  expect(total_count).toBe(total)
  const queueAfter = (count) => queueNextSlice(server.app.platform, { rejudgeId: id, afterId: stored[count - 1].id })
  for (let count = SLICE_SIZE; count < MAX_PENDING; count += SLICE_SIZE)
    await Promise.all([count, count].map(queueAfter))
  const queued = async () => (await waitingJudgings(server)).filter(({ number }) => number > 1)
  const waiting = await queued()
  expect(waiting).toHaveLength(MAX_PENDING)
  await expect(queueAfter(MAX_PENDING)).rejects.toThrow('Enough')

  await finishWith(server, waiting[0], 'AC')
  await queueAfter(MAX_PENDING)
  expect(await queued()).toHaveLength(MAX_PENDING + SLICE_SIZE - 1)
  expect((await admin.post(`/rejudges/${id}/cancel`)).body).toMatchObject({ status: 'cancelled', judged_count: 1 })
  await finishWith(server, waiting[1], 'AC')
  await queueAfter(MAX_PENDING + SLICE_SIZE)
  expect(await queued()).toEqual([])
  expect((await read(`/rejudges/${id}/submissions?outcome=changed`)).items).toMatchObject([{ id: stored[0].id }])
  expect(await countsOf(ann, problem)).toEqual([1, 1])
})

test('in any order of verdicts, repeats, rejudges and cancellations, the counters equal a recount', async ({
  server,
}) => {
  const { admin, ann, problem, rejudge, read } = await setUp(server)
  await server.restart({ TOKIBA_RATE_LIMITS: 'off' })
  await server.stopJobs()
  const ending = fc.record({ which: fc.nat(9), verdict: fc.constantFrom('AC', 'WA', 'JE') })
  const step = fc.oneof(
    fc.constantFrom('rejudge', 'rejudge', 'cancel'),
    fc.uniqueArray(ending, { minLength: 1, maxLength: 3 }),
  )
  const counted = []
  const property = fc.asyncProperty(fc.array(step, { maxLength: 10 }), async (steps) => {
    const submission = await storeSubmission(server, ann, problem)
    const judgings = [submission]
    for (const action of steps) {
      const last = judgings.at(-1)
      if (action === 'rejudge') {
        const { id } = await rejudge({ submission_id: submission.id })
        const newest = (await waitingJudgings(server)).findLast((each) => each.submission_id === submission.id)
        judgings.push({ ...newest, rejudgeId: id })
      } else if (action === 'cancel') {
        if (last.rejudgeId) await admin.post(`/rejudges/${last.rejudgeId}/cancel`)
        if (last.rejudgeId) last.verdict ??= 'none'
      } else {
        const racing = new Map(action.map(({ which, verdict }) => [judgings[which % judgings.length], verdict]))
        await Promise.all([...racing, ...racing].map(([judging, verdict]) => finishWith(server, judging, verdict)))
        for (const [judging, verdict] of racing) judging.verdict ??= verdict
      }
    }
    const verdicts = judgings.map(({ verdict }) => verdict)
    const trueVerdict = verdicts.findLast((verdict) => verdict === 'AC' || verdict === 'WA')
    if (trueVerdict) counted.push(trueVerdict)
    const expected = trueVerdict ?? (verdicts.includes('JE') ? 'JE' : null)
    expect((await read(`/submissions/${submission.id}`)).verdict).toBe(expected)
    expect(await countsOf(ann, problem)).toEqual([counted.length, counted.filter((each) => each === 'AC').length])
  })
  await fc.assert(property, { seed: 7, numRuns: 40 })
})
