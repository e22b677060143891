import { expect, test } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { importProblem, RIGHT, storeJudged, waitingJudgings } from '../../../../test/harness/judge.ts'
import { openTestPlatform } from '../../../../test/harness/platform.ts'
import { startTestServer } from '../../../../test/harness/server.ts'
import { JUDGE_QUEUE } from './capacity.ts'
import { judgeSubmission } from './judging.ts'

test('people take turns, and rejudges come last and take turns too', async () => {
  const server = await startTestServer({ TOKIBA_QUEUES: 'none' })
  const problem = await importProblem(server)
  const admin = await server.signUp('root', 'admin')
  const names = new Map()
  for (const [name, verdict] of [
    ['large', 'WA'],
    ['large', 'WA'],
    ['large', 'WA'],
    ['small', 'AC'],
  ]) {
    names.set((await storeJudged(server, admin, problem, verdict)).id, name)
  }
  for (const verdict of ['WA', 'AC']) expectStatus(await admin.post('/rejudges', { verdict }), 202)
  for (const [name, count] of [
    ['flood', 8],
    ['ann', 2],
    ['ben', 1],
  ]) {
    const person = await server.signUp(name)
    const send = () => person.post('/submissions', { problem_id: problem.id, language: 'javascript', source: RIGHT })
    for (const { body } of await Promise.all(Array.from({ length: count }, send))) names.set(body.id, name)
  }
  const nameOf = new Map((await waitingJudgings(server)).map((each) => [each.judgingId, names.get(each.submission_id)]))
  await server.stop()

  const { jobs } = await openTestPlatform({ installation: server.env, env: { TOKIBA_QUEUES: JUDGE_QUEUE } })
  const started = []
  jobs.handle(judgeSubmission, { run: async ({ judgingId }) => void started.push(nameOf.get(judgingId)) })
  jobs.setConcurrency(JUDGE_QUEUE, 1)
  await jobs.start()
  await jobs.drain()
  expect(started.join(' ')).toBe(`flood ann ben flood ann ${'flood '.repeat(6)}large small large large`)
})
