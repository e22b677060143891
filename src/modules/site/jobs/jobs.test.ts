import { describe, expect } from 'vitest'
import { addDeadLetters, addFlakyJob, addWorker, enqueue } from '../../../../test/harness/jobs-admin.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { HOUR_MS, MINUTE_MS } from '../../../platform/clock.ts'
import { defineJob } from '../../../platform/jobs/job.ts'

const overviewOf = async (admin) => (await admin.get('/admin/jobs')).body
const queueOf = async (admin, queue) => (await overviewOf(admin)).queues.find(({ name }) => name === queue)
const deadOf = async (admin, query = '') => (await admin.get(`/admin/jobs/dead?${query}`)).body.items
const upTo = (length) => Array.from({ length }, (_, index) => index)

describe('the overview', () => {
  test('lists every queue of the modules that are on, and the processes', async ({ server }) => {
    const admin = await server.signUp('root', 'admin')
    const count = server.apps.length
    const { queues, processes, disagreements } = await overviewOf(admin)
    expect(queues.map(({ name, processes }) => `${name} ${processes}`)).toEqual(
      ['default', 'feed', 'judge'].map((name) => `${name} ${count}`),
    )
    expect(queues[2]).toMatchObject({ waiting: 0, delayed: 0, running: 0, dead: 0, oldest_waiting_ms: null, held: [] })
    expect(processes).toMatchObject(Array(count).fill({ command: 'serve', pid: process.pid, is_live: true }))
    expect(disagreements).toEqual([])

    await server.drain()
    await server.restart({ TOKIBA_MODULES: 'links' })
    const after = await overviewOf(admin)
    expect(after.queues.map(({ name }) => name)).toEqual(['default'])
    expect(after.processes.map(({ is_live }) => is_live)).toEqual(upTo(2 * count).map((index) => index < count))
  })

  test('counts a job that runs', async ({ server }) => {
    const admin = await server.signUp('root', 'admin')
    const slow = defineJob('test.slow', { queue: 'judge' })
    const run = (_, { signal }) => new Promise((resolve) => signal.addEventListener('abort', resolve))
    for (const { platform } of server.apps) platform.jobs.handle(slow, { run })
    await enqueue(server, slow)
    await expect.poll(() => queueOf(admin, 'judge')).toMatchObject({ running: 1, waiting: 0, unattended: 0 })
  })

  test('tells jobs that nobody takes from those that wait for a module that is off', async () => {
    const server = await startTestServer({ TOKIBA_QUEUES: 'default', TOKIBA_MODULES: 'judge,links' })
    const admin = await server.signUp('root', 'admin')
    const judging = defineJob('judge.some-job', { queue: 'judge' })
    await enqueue(server, judging)
    await enqueue(server, judging, null, { delayMs: HOUR_MS })
    await enqueue(server, defineJob('feed.some-job', { queue: 'feed' }))
    server.clock.advance(MINUTE_MS)

    const judge = await queueOf(admin, 'judge')
    expect(judge).toMatchObject({ waiting: 1, delayed: 1, processes: 0, unattended: 1, held: [] })
    expect(judge.oldest_waiting_ms).toBeGreaterThanOrEqual(MINUTE_MS)
    expect(await queueOf(admin, 'feed')).toMatchObject({
      waiting: 0,
      oldest_waiting_ms: null,
      unattended: 0,
      held: [{ module: 'feed', count: 1 }],
    })

    await addWorker(server, { queues: ['judge'], modules: ['links'] })
    expect(await queueOf(admin, 'judge')).toMatchObject({ processes: 1, unattended: 1 })
    await addWorker(server, { queues: ['judge'], modules: ['judge'] })
    expect(await queueOf(admin, 'judge')).toMatchObject({ processes: 2, unattended: 0 })
  })

  test('names a setting on which processes disagree, and shows no fingerprint', async ({ server }) => {
    const admin = await server.signUp('root', 'admin')
    const [{ fingerprints }] = await server.app.platform.processes.list()
    const id = await addWorker(server, { fingerprints: { ...fingerprints, secret: 'another-print' } })
    const overview = await overviewOf(admin)
    expect(overview.disagreements).toMatchObject([{ code: 'secret', process_ids: [expect.any(String), id] }])
    expect(JSON.stringify(overview)).not.toContain('another-print')
  })
})

describe('a dead letter', () => {
  test('shows its error and not its payload, and runs once however many retry it', async ({ server }) => {
    const admin = await server.signUp('root', 'admin')
    const flaky = addFlakyJob(server)
    await enqueue(server, flaky.job, 'a private note')
    await server.drain()
    const [letter] = await deadOf(admin)
    expect(letter).toMatchObject({ job: 'test.flaky', error: 'the disk is full', attempts: 1, can_retry: true })
    expect(JSON.stringify(letter)).not.toContain('a private note')
    expect((await queueOf(admin, 'default')).dead).toBe(1)

    flaky.error = 'still full'
    await admin.post(`/admin/jobs/dead/${letter.id}/retry`)
    await server.drain()
    expect(await deadOf(admin)).toMatchObject([{ id: letter.id, error: 'still full', attempts: 1 }])

    flaky.error = undefined
    const replies = await Promise.all(upTo(6).map(() => admin.post(`/admin/jobs/dead/${letter.id}/retry`)))
    expect(replies.map(({ status }) => status).toSorted()).toEqual([204, 404, 404, 404, 404, 404])
    await server.drain()
    expect(flaky.runs).toEqual(['a private note'])
    expect(await deadOf(admin)).toEqual([])
  })

  test('is paged, and retried with all others of its queue', async ({ server }) => {
    const admin = await server.signUp('root', 'admin')
    const flaky = Object.assign(addFlakyJob(server, 'test.flaky', 'feed'), { error: undefined })
    const ids = await addDeadLetters(server, 'test.flaky', { queue: 'feed', payloads: upTo(60) })
    const [other] = await addDeadLetters(server, 'accounts.prune-expired')
    const first = (await admin.get('/admin/jobs/dead?queue=feed&limit=40')).body
    const rest = await deadOf(admin, `queue=feed&limit=40&cursor=${first.next_cursor}`)
    expect([...first.items, ...rest].map(({ id }) => id)).toEqual(ids.toReversed())

    const replies = await Promise.all(upTo(3).map(() => admin.post('/admin/jobs/dead/retry', { queue: 'feed' })))
    expect(replies.reduce((sum, { body }) => sum + body.retried, 0)).toBe(60)
    await server.drain()
    expect(flaky.runs.toSorted((a, b) => a - b)).toEqual(upTo(60))
    expect(await deadOf(admin)).toMatchObject([{ id: other }])
  })

  test('of a schedule makes one run, however many have piled up', async () => {
    const server = await startTestServer({ TOKIBA_QUEUES: 'none' })
    const admin = await server.signUp('root', 'admin')
    const { db, jobs } = server.app.platform
    const name = 'accounts.prune-expired'
    const rows = async () => (await jobs.statusByJob()).find((job) => job.name === name)
    await expect.poll(rows).toMatchObject({ waiting: 1 })
    await db.transaction((tx) => tx.deleteFrom('outbox').execute())
    const ids = await addDeadLetters(server, name, { payloads: Array(6).fill(null) })
    await Promise.all(ids.map((id) => admin.post(`/admin/jobs/dead/${id}/retry`)))
    expect(await rows()).toMatchObject({ waiting: 1, dead: 0 })
  })

  test('waits for its module before it can be retried', async () => {
    const server = await startTestServer({ TOKIBA_MODULES: 'links' })
    const admin = await server.signUp('root', 'admin')
    const [id] = await addDeadLetters(server, 'feed.prune-keys')
    expect((await admin.post(`/admin/jobs/dead/${id}/retry`)).body.code).toBe('job_module_off')
    expect((await admin.post('/admin/jobs/dead/retry', {})).body).toEqual({ retried: 0, skipped: 1 })
    expect(await deadOf(admin)).toMatchObject([{ id, can_retry: false }])
    await server.restart({ TOKIBA_MODULES: 'feed' })
    expect((await admin.post('/admin/jobs/dead/retry', {})).body).toEqual({ retried: 1, skipped: 0 })
  })

  test('can be discarded, and a job that is not dead cannot', async ({ server }) => {
    const admin = await server.signUp('root', 'admin')
    const [id] = await addDeadLetters(server, 'test.gone')
    expect((await admin.delete(`/admin/jobs/dead/${id}`)).status).toBe(204)
    expect(await deadOf(admin)).toEqual([])

    await enqueue(server, defineJob('test.later', { queue: 'judge' }), null, { delayMs: HOUR_MS })
    const outbox = server.app.platform.db.primary.selectFrom('outbox').select('id')
    const live = await outbox.where('name', '=', 'test.later').executeTakeFirstOrThrow()
    for (const absent of [id, live.id, 'nonsense']) {
      expect((await admin.delete(`/admin/jobs/dead/${absent}`)).body.code).toBe('dead_letter_not_found')
      expect((await admin.post(`/admin/jobs/dead/${absent}/retry`)).body.code).toBe('dead_letter_not_found')
    }
    expect((await queueOf(admin, 'judge')).delayed).toBe(1)
  })

  test('bad input names its field', async ({ server }) => {
    const admin = await server.signUp('root', 'admin')
    expect((await admin.get('/admin/jobs/dead?cursor=x')).body.errors).toMatchObject([{ field: 'cursor' }])
    expect((await admin.post('/admin/jobs/dead/retry', { queue: '' })).body.errors).toMatchObject([{ field: 'queue' }])
  })
})
