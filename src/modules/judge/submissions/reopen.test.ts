import { expect } from 'vitest'
import { giveUpJudgings } from '../../../../test/harness/dead-judging.ts'
import { addDeadLetters } from '../../../../test/harness/jobs-admin.ts'
import {
  countsOf,
  finishWith,
  importProblem,
  RIGHT,
  storeSubmission,
  untilJudged,
  WRONG,
} from '../../../../test/harness/judge.ts'
import { needs } from '../../../../test/harness/needs.ts'
import { test } from '../../../../test/harness/server.ts'
import { judgeSubmission } from './judging.ts'
import { insertJudging } from './store.ts'

test('a retried judging gets its true verdict, live, and is counted once', async ({ server, skip }) => {
  needs(skip, 'gcc')
  const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
  const problem = await importProblem(server)
  const right = await storeSubmission(server, ann, problem, RIGHT)
  const wrong = await storeSubmission(server, ann, problem, WRONG)
  await giveUpJudgings(server, [right, wrong])
  expect((await untilJudged(ann, right.id)).verdict).toBe('JE')
  expect(await countsOf(ann, problem)).toEqual([0, 0])

  const stream = await ann.live(`submission:${right.id}`)
  await Promise.all([1, 2, 3].map(() => admin.post('/admin/jobs/dead/retry', { queue: 'judge' })))
  expect(await untilJudged(admin, right.id)).toMatchObject({ verdict: 'AC', fault: null })
  expect((await untilJudged(ann, wrong.id)).verdict).toBe('WA')
  expect(await countsOf(ann, problem)).toEqual([2, 1])
  await expect
    .poll(() => stream.events.map(({ data }) => data))
    .toEqual(expect.arrayContaining([{ status: 'queued' }, { status: 'done', verdict: 'AC', score: 100 }]))
  await stream.close()
})

test('a retry takes back only the JE of a newest judging', async ({ server }) => {
  const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
  const problem = await importProblem(server)
  await server.stopJobs()
  const store = () => storeSubmission(server, ann, problem)
  const [failed, accepted, replaced] = [await store(), await store(), await store()]
  await finishWith(server, failed, 'JE')
  await finishWith(server, accepted, 'AC')
  await finishWith(server, replaced, 'JE')
  const judgingId = server.app.platform.newId()
  await server.app.platform.db.transaction(async (tx) => {
    await insertJudging(tx, { id: judgingId, submission_id: replaced.id, number: 2, problem_version: 1, created_at: 0 })
  })
  await finishWith(server, { judgingId }, 'WA')
  const payloads = [failed, accepted, replaced].map(({ judgingId }) => ({ judgingId }))
  await addDeadLetters(server, judgeSubmission.name, { queue: 'judge', payloads })

  expect((await admin.post('/admin/jobs/dead/retry', {})).body.retried).toBe(3)
  const read = async ({ id }) => (await ann.get(`/submissions/${id}`)).body
  expect(await Promise.all([failed, accepted, replaced].map(read))).toMatchObject([
    { status: 'queued', verdict: null, score: null },
    { status: 'done', verdict: 'AC' },
    { status: 'done', verdict: 'WA' },
  ])
  expect(await countsOf(ann, problem)).toEqual([2, 1])
  await finishWith(server, failed, 'JE')
  expect(await countsOf(ann, problem)).toEqual([2, 1])
})
