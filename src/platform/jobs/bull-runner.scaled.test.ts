import { expect, test } from 'vitest'
import { createTestClock } from '../../../test/harness/clock.ts'
import { newInstallation } from '../../../test/harness/installation.ts'
import { job, setUp, untilAborted } from '../../../test/harness/jobs.ts'
import { openTestPlatform } from '../../../test/harness/platform.ts'
import { removeKeys } from '../../../test/harness/redis-keys.ts'
import { HOUR_MS } from '../clock.ts'
import { defineJob } from './job.ts'

const RELAY_ONLY = { TOKIBA_QUEUES: 'none' }
const queueOf = ({ redis }) => redis.queue(job.queue)
const numbers = (count) => Array.from({ length: count }, (_, n) => n)

/** Removes this installation's keys, as a flush would. Other tests share the server. */
async function loseRedis(platform) {
  await removeKeys(platform.redis, `${queueOf(platform).toKey('').split('{')[0]}*`)
}

test('a row is offered as j<row> with its priority and without its payload', async () => {
  const relay = await setUp({ env: RELAY_ONLY })
  await relay.jobs.start()
  await relay.enqueue('private', { priority: 'high' })
  const { id } = await relay.row()
  await expect
    .poll(() => queueOf(relay).getJob(`j${id}`))
    .toMatchObject({ name: job.name, opts: { priority: expect.toBeOneOf([99, 100]), attempts: 3 } })
  expect(JSON.stringify(await queueOf(relay).getJob(`j${id}`))).not.toContain('private')
})

test('racing relays and workers run each job once, and both work', async () => {
  const installation = await newInstallation()
  const pair = await Promise.all([setUp({ installation }), setUp({ installation })])
  await Promise.all(pair.map(({ jobs }) => jobs.start()))
  await Promise.all(numbers(300).map((n) => pair[n % 2].enqueue(n)))
  await pair[0].jobs.drain()
  expect(pair.flatMap(({ runs }) => runs).toSorted((a, b) => a - b)).toEqual(numbers(300))
  expect(pair.map(({ runs }) => runs.length > 0)).toEqual([true, true])
})

test('a row that commits after a later one is not skipped', async () => {
  const { db, jobs, runs, enqueue } = await setUp()
  await jobs.start()
  await db.transaction(async (tx) => {
    await jobs.enqueue(tx, job, 'begun first')
    await enqueue('committed first')
    await expect.poll(() => runs).toHaveLength(1)
  })
  await jobs.drain()
  expect(runs).toEqual(['committed first', 'begun first'])
})

test('waiting jobs that Redis lost are offered again: all of them, their list, or a single one', async () => {
  const relay = await setUp({ env: RELAY_ONLY })
  await relay.db.transaction(async (tx) => {
    for (const n of numbers(450)) await relay.jobs.enqueue(tx, job, n)
  })
  await relay.jobs.start()
  const offered = () => queueOf(relay).getPrioritizedCount()
  await expect.poll(offered).toBe(450)
  await loseRedis(relay)
  await expect.poll(offered).toBe(450)
  await relay.redis.client.del(queueOf(relay).toKey('prioritized'))
  await expect.poll(offered).toBe(450)
  await (await queueOf(relay).getPrioritized()).at(-1).remove()
  await expect.poll(offered).toBe(450)
})

test('a job whose record Redis lost, but not its place in line, still runs', async () => {
  const installation = await newInstallation()
  const relay = await setUp({ installation, env: RELAY_ONLY })
  await relay.enqueue('x')
  await relay.jobs.start()
  await expect.poll(() => queueOf(relay).getPrioritizedCount()).toBe(1)
  await relay.jobs.stop()
  await relay.redis.client.del(queueOf(relay).toKey(`j${(await relay.row()).id}`))
  const worker = await setUp({ installation })
  await worker.jobs.start()
  await expect.poll(() => worker.runs).toEqual(['x'])
})

test('losing Redis neither starts a running job again nor gives a failing one new attempts', async () => {
  let finish
  const finished = new Promise((resolve) => (finish = resolve))
  const platform = await setUp({ run: (payload) => (payload === 'slow' ? finished : Promise.reject(new Error('no'))) })
  const { jobs, runs, enqueue, row } = platform
  await jobs.start()
  await enqueue('slow')
  await enqueue('failing')
  await expect.poll(() => runs).toEqual(expect.arrayContaining(['slow', 'failing']))
  await loseRedis(platform)
  await expect.poll(jobs.status).toContainEqual(expect.objectContaining({ queue: 'test', running: 1, dead: 1 }))
  finish()
  await jobs.drain()
  expect(runs.toSorted()).toEqual(['failing', 'failing', 'failing', 'slow'])
  expect(await row()).toMatchObject({ payload: '"failing"', attempts: 3 })
})

test('BullMQ makes the retries, and holds the job as failed when its row is dead', async () => {
  const platform = await setUp({ run: () => Promise.reject(new Error('out of paper')) })
  await platform.jobs.start()
  await platform.enqueue('x')
  await expect
    .poll(() => queueOf(platform).getFailed())
    .toMatchObject([{ attemptsMade: 3, failedReason: 'out of paper' }])
  expect(await platform.row()).toMatchObject({ attempts: 3, dead_at: expect.any(Number) })
})

test('a worker that stops hands its job to another at no cost', async () => {
  const leaving = await setUp({ run: untilAborted })
  await leaving.jobs.start()
  await leaving.enqueue('x')
  await expect.poll(() => leaving.runs).toHaveLength(1)
  const attempts = []
  const staying = await setUp({
    installation: leaving.installation,
    run: async (_, { attempt }) => attempts.push(attempt),
  })
  await staying.jobs.start()
  await leaving.close()
  await staying.jobs.drain()
  expect(attempts).toEqual([1])
})

test('a worker that lacks the module of a job leaves it whole for one that has it', async () => {
  const relay = await setUp({ env: RELAY_ONLY })
  await relay.enqueue('x')
  await relay.jobs.start()
  await relay.close()
  const stranger = await openTestPlatform({ installation: relay.installation })
  stranger.jobs.handle(defineJob('test.other', { queue: job.queue }), { run: async () => {} })
  await stranger.jobs.start()
  const able = await setUp({ installation: relay.installation })
  await expect.poll(able.row).toMatchObject({ is_offered: 0, attempts: 0 })
  await stranger.close()
  await able.jobs.start()
  await able.jobs.drain()
  expect(able.runs).toEqual(['x'])
})

test('a schedule runs once per period for three processes', async () => {
  const [installation, clock] = [await newInstallation(), createTestClock()]
  const all = await Promise.all(numbers(3).map(() => setUp({ installation, clock })))
  let count = 0
  for (const { jobs } of all) jobs.schedule(defineJob('test.hourly'), HOUR_MS, async () => void count++)
  await Promise.all(all.map(({ jobs }) => jobs.start()))
  for (const expected of [1, 2, 3]) {
    await Promise.all(all.map(({ jobs }) => jobs.drain()))
    expect(count).toBe(expected)
    clock.advance(HOUR_MS)
  }
})

test('waiting jobs survive a move from Redis to none, and back', async () => {
  const relay = await setUp({ env: RELAY_ONLY })
  const { installation } = relay
  await relay.enqueue('offered')
  await relay.enqueue('later', { delayMs: HOUR_MS })
  await relay.jobs.start()
  await relay.close()
  const alone = await setUp({ installation, env: { TOKIBA_REDIS_URL: '' } })
  await alone.jobs.start()
  await alone.jobs.drain()
  await alone.close()
  const again = await setUp({ installation })
  await again.jobs.start()
  await again.after(HOUR_MS)
  expect([alone.runs, again.runs]).toEqual([['offered'], ['later']])
})
