import { expect } from 'vitest'
import { importProblem, RIGHT } from '../../../../test/harness/judge.ts'
import { newRun, runAndWait, untilRun } from '../../../../test/harness/runs.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { MAX_RUN_INPUT_BYTES } from '../../../contracts/judge/runs.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import { performRun } from './running.ts'
import { RUN_RATE, RUNS_KEPT_PER_PERSON } from './start-run.ts'
import { insertRunIfIdle } from './store.ts'

const WEB_ONLY = { TOKIBA_QUEUES: 'all,-judge' }

/** A run and no job for it. */
async function storeRun(server, author, problem, status) {
  const { db, newId } = server.app.platform
  const row = {
    ...{ id: newId(), author_id: author.id, problem_id: problem.id, problem_version: 1, language: 'javascript' },
    ...{ kind: 'samples', status, source: RIGHT, input: '', created_at: server.clock.now() },
  }
  await db.transaction((tx) => insertRunIfIdle(tx, row))
  return row.id
}

test('of a flood of runs one is taken, and neither submissions nor other people are refused', async ({ server }) => {
  const [ann, ben, problem] = [await server.signUp('ann'), await server.signUp('ben'), await importProblem(server)]
  for (const { modules } of server.apps) await modules.judge.examineHost()
  await server.stopJobs()
  const replies = await Promise.all(Array.from({ length: 8 }, () => ann.post('/runs', newRun(problem))))
  expect(replies.map(({ status }) => status).toSorted()).toEqual([202, ...Array(7).fill(429)])
  expect(replies.find(({ status }) => status === 429).headers.get('retry-after')).toBe('2')
  expect((await ann.post('/submissions', newRun(problem))).status).toBe(202)
  expect((await ben.post('/runs', newRun(problem))).status).toBe(202)
})

test('a run waits for a worker through a restart, and meanwhile gives way to a newer one', async () => {
  const server = await startTestServer(WEB_ONLY)
  const [ann, problem] = [await server.signUp('ann'), await importProblem(server)]
  const first = (await ann.post('/runs', newRun(problem))).body
  const second = (await ann.post('/runs', newRun(problem, { input: '5' }))).body
  expect((await ann.get(`/runs/${first.id}`)).body.code).toBe('run_not_found')
  expect((await ann.get(`/runs/${second.id}`)).body).toMatchObject({ status: 'queued', is_waiting_for_worker: true })
  await server.restart({ TOKIBA_QUEUES: 'all' })
  expect((await untilRun(ann, second.id)).execution.stdout).toBe('10\n')
})

test('its author alone, and no admin, reads a run and hears its progress', async ({ server }) => {
  const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
  const runId = await storeRun(server, ann, await importProblem(server), 'queued')
  const [marker] = server.apps.map(({ live }) => live.defineTopic('marker', async () => true))
  const streams = await Promise.all([ann, admin].map((person) => person.live(`run:${runId}`, 'marker:1')))
  const { db, jobs } = server.app.platform
  await db.transaction((tx) => jobs.enqueue(tx, performRun, { runId }))
  await expect.poll(() => streams[0].events.at(-1)?.data.status).toBe('done')
  marker.publish('1', 'end')
  await expect.poll(() => streams[1].events.map(({ data }) => data)).toEqual(['end'])
  expect(streams[0].events.slice(0, 2).map(({ data }) => data)).toEqual([
    { status: 'compiling' },
    { status: 'running', tests_done: 0, tests_total: 1 },
  ])
  expect((await admin.get(`/runs/${runId}`)).status).toBe(404)
})

test('runs are cleared away by number and by age', async ({ server }) => {
  const [ann, problem] = [await server.signUp('ann'), await importProblem(server)]
  const stored = () => server.app.platform.db.primary.selectFrom('runs').select(['id', 'source']).execute()
  for (let count = 0; count < RUNS_KEPT_PER_PERSON; count++) await storeRun(server, ann, problem, 'done')
  await server.clock.advance(10 * MINUTE_MS)
  const { id } = await runAndWait(ann, problem)
  expect(await stored()).toHaveLength(RUNS_KEPT_PER_PERSON)
  await server.clock.advance(51 * MINUTE_MS)
  await expect.poll(stored).toEqual([{ id, source: '' }])
})

test('bad input is refused with its field, and asking too often with 429', async () => {
  const server = await startTestServer(WEB_ONLY)
  const [ann, problem] = [await server.signUp('ann'), await importProblem(server)]
  const post = (changes) => ann.post('/runs', newRun(problem, changes))
  const faultOf = async (changes) => (await post(changes)).body.errors.map(({ field, code }) => `${field} ${code}`)
  expect(await faultOf({ input: 'あ'.repeat(MAX_RUN_INPUT_BYTES / 2) })).toEqual(['input input_too_large'])
  expect(await faultOf({ input: '\0' })).toEqual(['input invalid_character'])
  expect(await faultOf({ language: 'cobol' })).toEqual(['language language_unavailable'])
  expect((await post({ input: '\n'.repeat(MAX_RUN_INPUT_BYTES) })).status).toBe(202)
  for (let count = 0; count < RUN_RATE.allowed; count++) await post({ language: 'cobol' })
  expect((await post()).body.detail).toBe(RUN_RATE.message)
})
