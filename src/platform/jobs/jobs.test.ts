import { expect, test } from 'vitest'
import { createTestClock } from '../../../test/harness/clock.ts'
import { newInstallation } from '../../../test/harness/installation.ts'
import { job, setUp, untilAborted } from '../../../test/harness/jobs.ts'
import { addNote, readNotes } from '../../../test/harness/platform.ts'
import { DAY_MS, HOUR_MS } from '../clock.ts'
import { OUTAGE_RETRY_MS, Outage } from '../outage.ts'
import { backoffMs } from './attempt.ts'
import { defineEvent, defineJob, Postponement } from './job.ts'
import { LEASE_MS } from './running-jobs.ts'

test('a job exists only if its transaction commits, and is removed when done', async () => {
  const { db, jobs, runs, enqueue, row } = await setUp()
  await jobs.start()
  const failed = db.transaction((tx) => jobs.enqueue(tx, job, 'lost').then(() => Promise.reject(new Error('no'))))
  await expect(failed).rejects.toThrow('no')
  await enqueue({ kept: true })
  await jobs.drain()
  expect(runs).toEqual([{ kept: true }])
  expect(await row()).toBeUndefined()
})

test('jobs run by priority, then least demoted, then oldest first, and not before their delay', async () => {
  const { jobs, runs, enqueue, after } = await setUp()
  jobs.setConcurrency('test', 1)
  await enqueue('delayed', { priority: 'high', delayMs: HOUR_MS })
  await enqueue('low', { priority: 'low' })
  await enqueue('flood', { demotion: 1000 })
  await enqueue('demoted', { demotion: 1 })
  await enqueue('first')
  await enqueue('second')
  await enqueue('high', { priority: 'high' })
  await jobs.start()
  await jobs.drain()
  expect(runs).toEqual(['high', 'first', 'second', 'demoted', 'flood', 'low'])
  await after(HOUR_MS)
  expect(runs.at(-1)).toBe('delayed')
})

test('a full queue holds up neither another queue nor more than its share', async () => {
  const { db, jobs, runs, enqueue } = await setUp({ run: untilAborted })
  const other = defineJob('test.other')
  jobs.handle(other, { run: () => db.transaction((tx) => addNote(tx, 'other')) })
  jobs.setConcurrency('test', 2)
  await jobs.start()
  for (const n of [1, 2, 3]) await enqueue(n)
  await expect.poll(() => runs.length).toBeGreaterThanOrEqual(2)
  await db.transaction((tx) => jobs.enqueue(tx, other, null))
  await expect.poll(() => readNotes(db)).toEqual(['other'])
  expect(runs).toHaveLength(2)
  expect(await jobs.status()).toContainEqual(
    expect.objectContaining({ queue: 'test', waiting: 1, running: 2, dead: 0 }),
  )
})

test('a failing job is tried again later, then kept for 30 days as a dead letter', async () => {
  const { db, jobs, runs, enqueue, row, after } = await setUp({
    run: () => Promise.reject(new Error('out of paper')),
    onDead: (tx, payload, error) => addNote(tx.tables(), `${payload}: ${error}`),
  })
  await jobs.start()
  await enqueue('print')
  await jobs.drain()
  const waiting = await row()
  expect(waiting.run_at - waiting.created_at).toBeGreaterThanOrEqual(1000)
  for (let turn = 0; turn < 4; turn++) await after(HOUR_MS)
  expect(runs).toHaveLength(3)
  expect(await row()).toMatchObject({ last_error: 'out of paper', dead_at: expect.any(Number), lease: null })
  expect(await readNotes(db)).toEqual(['print: out of paper'])
  await after(29 * DAY_MS)
  expect(await row()).toBeDefined()
  await after(2 * DAY_MS)
  expect(await row()).toBeUndefined()
})

test("a job's error is kept whatever bytes it quotes", async () => {
  const { jobs, enqueue, row } = await setUp({ run: () => Promise.reject(new Error('a\0b\ud800')) })
  await jobs.start()
  await enqueue('x')
  await expect.poll(row).toMatchObject({ last_error: 'a\uFFFDb\uFFFD' })
})

test('a postponed job waits, and spends no attempt', async () => {
  const attempts = []
  const { jobs, enqueue, row, after } = await setUp({
    async run(_, { attempt }) {
      if (attempts.push(attempt) < 3) throw new Postponement('not yet', HOUR_MS)
    },
  })
  await jobs.start()
  await enqueue('x')
  await jobs.drain()
  expect(await jobs.status()).toContainEqual(expect.objectContaining({ queue: 'test', waiting: 0, delayed: 1 }))
  await after(HOUR_MS)
  await after(HOUR_MS)
  expect([attempts, await row()]).toEqual([[1, 1, 1], undefined])
})

test('a job that meets an outage waits for as long as that lasts', async () => {
  let isAway = true
  const { jobs, runs, enqueue, row, after } = await setUp({
    run: async () => isAway && Promise.reject(new Outage('away')),
  })
  await jobs.start()
  await enqueue('x')
  while (runs.length <= job.maxAttempts) await after(OUTAGE_RETRY_MS)
  isAway = false
  await after(OUTAGE_RETRY_MS)
  expect(await row()).toBeUndefined()
})

test('a job that a clean stop interrupted keeps its place at the head of its queue', async () => {
  const first = await setUp({ run: untilAborted })
  first.jobs.setConcurrency('test', 1)
  for (const payload of ['a', 'b', 'c']) await first.enqueue(payload)
  await first.jobs.start()
  await expect.poll(() => first.runs).toEqual(['a'])
  await first.close()
  const { jobs, runs } = await setUp({ installation: first.installation })
  jobs.setConcurrency('test', 1)
  await jobs.start()
  await jobs.drain()
  expect(runs).toEqual(['a', 'b', 'c'])
})

test('a process runs only the queues that it chose, and scheduled runs do not pile up meanwhile', async () => {
  const { db, jobs, after } = await setUp({ env: { TOKIBA_QUEUES: 'feed' } })
  const ran = []
  for (const queue of ['feed', 'judge']) {
    jobs.schedule(defineJob(`test.${queue}`, { queue }), HOUR_MS, async () => void ran.push(queue))
  }
  await jobs.start()
  for (const wait of [0, HOUR_MS, HOUR_MS]) await after(wait)
  expect([jobs.workedQueues(), ran]).toEqual([['feed'], ['feed', 'feed', 'feed']])
  expect(await db.primary.selectFrom('outbox').select('id').where('queue', '=', 'judge').execute()).toHaveLength(1)
})

test('the back-off doubles up to ten minutes', () => {
  expect([1, 2, 3, 30].map((attempts) => backoffMs(attempts, 0))).toEqual([1000, 2000, 4000, 600_000])
  expect(backoffMs(1, 1)).toBe(1250)
})

test('a long job keeps its lease and runs once', async () => {
  const { jobs, runs, enqueue, row, clock } = await setUp({ run: untilAborted })
  await jobs.start()
  await enqueue('long')
  await expect.poll(() => runs).toHaveLength(1)
  for (let turn = 0; turn < 3; turn++) {
    const { run_at } = await row()
    clock.advance(LEASE_MS * 0.6)
    await expect.poll(async () => (await row()).run_at).toBeGreaterThan(run_at)
  }
  expect(await row()).toMatchObject({ attempts: 1 })
})

test("a job whose lease another took is interrupted, and runs again when that one's ends", async () => {
  const signals = []
  const { jobs, runs, enqueue, changeRow, row, clock, after } = await setUp({
    run: async (payload, context) => signals.push(context.signal) === 1 && untilAborted(payload, context),
  })
  await jobs.start()
  await enqueue('x')
  await expect.poll(() => runs).toHaveLength(1)
  await changeRow({ lease: 'another', run_at: clock.now() + HOUR_MS })
  clock.advance(LEASE_MS)
  await expect.poll(() => signals[0].aborted).toBe(true)
  expect(await row()).toMatchObject({ lease: 'another', attempts: 1 })
  await after(HOUR_MS)
  expect(runs).toHaveLength(2)
  expect(await row()).toBeUndefined()
})

test('a clean stop puts a running job back without spending an attempt', async () => {
  const { jobs, runs, enqueue, row } = await setUp({ run: untilAborted })
  await jobs.start()
  await enqueue('x')
  await expect.poll(() => runs).toHaveLength(1)
  await jobs.stop()
  expect(await row()).toMatchObject({ lease: null, attempts: 0, dead_at: null })
})

test.for([
  [1, ['x']],
  [3, []],
])('a job that a crash left at attempt %i is taken up again, within its attempts', async ([attempts, expected]) => {
  const { jobs, runs, enqueue, changeRow, row, clock } = await setUp()
  await enqueue('x')
  await changeRow({ lease: 'crashed', attempts, is_offered: 1, run_at: clock.now() + LEASE_MS })
  clock.advance(LEASE_MS)
  await jobs.start()
  await jobs.drain()
  expect(runs).toEqual(expected)
  expect((await row())?.last_error).toBe(attempts === 3 ? 'The process ended during the last attempt' : undefined)
})

test('an event makes one job per subscriber, and one that nothing here handles waits', async () => {
  const event = defineEvent('test.happened')
  const elsewhere = defineJob('test.elsewhere', { queue: 'test' })
  const unrelated = { event: defineEvent('test.other'), job }
  const { db, jobs, runs } = await setUp({ subscriptions: [{ event, job }, { event, job: elsewhere }, unrelated] })
  await jobs.start()
  await db.transaction((tx) => jobs.emit(tx, event, 'news'))
  await jobs.drain()
  expect(runs).toEqual(['news'])
  jobs.handle(elsewhere, { run: async (payload) => void runs.push(`late ${payload}`) })
  await jobs.drain()
  expect(runs).toEqual(['news', 'late news'])
})

test('a schedule runs once per period, across restarts, and missed periods make one run', async () => {
  const [installation, clock] = [await newInstallation(), createTestClock()]
  let count = 0
  async function start() {
    const platform = await setUp({ installation, clock })
    platform.jobs.schedule(defineJob('test.hourly'), HOUR_MS, async () => void count++)
    await platform.jobs.start()
    await platform.jobs.drain()
    return platform
  }
  await (await start()).close()
  const { after } = await start()
  expect(count).toBe(1)
  await after(HOUR_MS)
  expect(count).toBe(2)
  await after(10 * HOUR_MS)
  expect(count).toBe(3)
})
