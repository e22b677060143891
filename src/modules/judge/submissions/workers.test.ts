import { existsSync, writeFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import {
  enqueueJudging,
  importProblem,
  packageForm,
  RIGHT,
  storeSubmission,
  untilJudged,
} from '../../../../test/harness/judge.ts'
import { needs } from '../../../../test/harness/needs.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { tempDir } from '../../../../test/harness/temp-dir.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import { createProcesses } from '../../../platform/processes/processes.ts'
import { judgeSubmission } from './judging.ts'
import { setStatusUnlessDone } from './store.ts'

const WEB_ONLY = { TOKIBA_QUEUES: 'all,-judge' }
const WAITING = { status: 'queued', is_waiting_for_worker: true }
const idsOf = (languages) => languages.map(({ id }) => id)

test('a process that does not judge runs no compiler, whatever it is asked', async ({ skip }) => {
  needs(skip, 'gcc')
  const programs = tempDir()
  const trace = join(programs, 'trace')
  for (const name of ['cc', 'gcc', 'g++', 'python3', 'node', 'bwrap']) {
    writeFileSync(join(programs, name), `#!/bin/sh\necho >> ${trace}\nexit 1\n`, { mode: 0o755 })
  }
  const server = await startTestServer({ ...WEB_ONLY, PATH: programs })
  const admin = await server.signUp('root', 'admin')
  await admin.post('/admin/demo')
  await importProblem(server)
  expect((await admin.post('/problems/import', await packageForm())).status).toBe(201)
  const { body } = await admin.post('/submissions', { problem_id: 'doubling', language: 'c', source: 'int main() {}' })
  for (const path of ['/languages', '/admin/judge', '/problems/doubling', '/submissions', `/submissions/${body.id}`]) {
    for (const _ of server.apps) expect((await admin.get(path)).status).toBe(200)
  }
  for (const { modules } of server.apps) await modules.judge.examineHost()
  await server.drain()
  const wasExamined = () => server.logs.some(({ msg }) => /judge is ready|no language can be judged/.test(msg))
  expect([existsSync(trace), wasExamined()]).toEqual([false, false])

  await server.restart({ TOKIBA_QUEUES: 'all' })
  await admin.get('/languages')
  expect([existsSync(trace), wasExamined()]).toEqual([true, true])
})

test('before any worker, each known language is taken and waits, and is judged when one comes', async ({ skip }) => {
  needs(skip, 'gcc')
  const server = await startTestServer(WEB_ONLY)
  const admin = await server.signUp('root', 'admin')
  const good = { problem_id: (await importProblem(server)).id, language: 'javascript', source: RIGHT }
  const { items, waiting } = (await server.guest.get('/languages')).body
  expect([items, idsOf(waiting)]).toEqual([[], ['c', 'cpp', 'python', 'javascript']])
  expect((await admin.get('/admin/judge')).body).toEqual({ workers: [] })
  expect((await admin.post('/submissions', { ...good, language: 'cobol' })).status).toBe(422)
  const { status, body } = await admin.post('/submissions', good)
  expect([status, body]).toMatchObject([202, WAITING])
  await server.drain()
  expect((await admin.get(`/submissions/${body.id}`)).body).toMatchObject(WAITING)

  await server.restart({ TOKIBA_QUEUES: 'all' })
  expect(await untilJudged(admin, body.id)).toMatchObject({ verdict: 'AC', is_waiting_for_worker: false })
  await server.restart(WEB_ONLY)
  expect((await admin.get(`/submissions/${body.id}`)).body).toMatchObject({
    status: 'done',
    is_waiting_for_worker: false,
  })
})

test("a judging that its worker left halfway is queued again, and the last worker's languages wait", async ({
  server,
  skip,
}) => {
  needs(skip, 'gcc')
  const ann = await server.signUp('ann')
  const { id, judgingId } = await storeSubmission(server, ann, await importProblem(server))
  await server.app.platform.db.transaction((tx) => setStatusUnlessDone(tx, judgingId, 'running'))
  expect((await ann.get(`/submissions/${id}`)).body).toMatchObject({ status: 'running', is_waiting_for_worker: false })
  const before = (await server.guest.get('/languages')).body
  expect([idsOf(before.items), before.waiting]).toEqual([expect.arrayContaining(['javascript']), []])

  await server.restart(WEB_ONLY)
  expect((await ann.get(`/submissions/${id}`)).body).toMatchObject(WAITING)
  expect((await ann.get('/submissions')).body.items).toMatchObject([WAITING])
  expect((await server.guest.get('/languages')).body).toMatchObject({ items: [], waiting: before.items })
})

test('a job in a language that only another worker has is handed back at once, at no cost', async () => {
  const server = await startTestServer({ TOKIBA_SANDBOX: 'landlock', PATH: '' })
  const { db, log, processes } = server.app.platform
  // Live, and too busy to take a job.
  const other = createProcesses(db, 'other', log)
  onTestFinished(() => other.leave())
  const javascript = { id: 'javascript', name: 'JavaScript', version: '20', available: true, reason: null }
  await other.advertise('judge', { sandbox: { backend: 'landlock', checks: [] }, languages: [javascript], slots: 1 })
  const [own] = await processes.list()
  await other.join(() => ({ ...own, command: 'worker' }), false)
  for (const { modules } of server.apps) await modules.judge.examineHost()

  const ann = await server.signUp('ann')
  const submission = await storeSubmission(server, ann, await importProblem(server))
  await enqueueJudging(server, submission)
  async function countHandBacks({ platform }) {
    const { values } = await platform.metrics.getSingleMetric('tokiba_job_duration_seconds').get()
    return (
      values.find(({ metricName, labels }) => metricName.endsWith('_count') && labels.outcome === 'postponed')?.value ??
      0
    )
  }
  // More than a job has attempts, and more than fit into the poll at the pace of a language that nobody has.
  await expect
    .poll(async () => (await Promise.all(server.apps.map(countHandBacks))).reduce((sum, count) => sum + count))
    .toBeGreaterThan(judgeSubmission.maxAttempts + 2)
  expect((await ann.get(`/submissions/${submission.id}`)).body).toMatchObject({
    status: 'queued',
    is_waiting_for_worker: false,
  })
})

test('admins see each judging process, whatever the clock of the platform does', async ({ server, skip }) => {
  needs(skip, 'gcc')
  for (const { modules } of server.apps) await modules.judge.examineHost()
  server.clock.advance(3 * DAY_MS)
  const { workers } = (await (await server.signUp('root', 'admin')).get('/admin/judge')).body
  expect(workers).toMatchObject(
    server.apps.map(() => ({
      command: 'serve',
      pid: process.pid,
      sandbox: { backend: expect.stringMatching(/landlock|bubblewrap/) },
      languages: expect.arrayContaining([expect.objectContaining({ id: 'javascript', available: true })]),
      slots: expect.toSatisfy((slots) => slots >= 1 && slots <= availableParallelism()),
    })),
  )
})

test('requests share a reading of the list of processes', async () => {
  const server = await startTestServer(WEB_ONLY)
  const spies = server.apps.map(({ platform }) => vi.spyOn(platform.processes, 'list'))
  const startedAt = performance.now()
  await Promise.all(Array.from({ length: 50 }, () => server.guest.get('/languages')))
  const allowed = 1 + (performance.now() - startedAt) / 500
  for (const { mock } of spies) expect(mock.calls.length).toSatisfy((reads) => reads >= 1 && reads <= allowed)
})
