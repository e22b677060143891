import { Redis } from 'ioredis'
import { expect, onTestFinished, test } from 'vitest'
import { expectStatus } from '../harness/client.ts'
import { startCluster } from '../harness/cluster.ts'
import { readPages } from '../harness/feed.ts'
import { needs } from '../harness/needs.ts'
import { runSql } from '../harness/services/postgres.ts'
import { startRedis } from '../harness/services/redis.ts'

const PATIENT = { timeout: 540_000, interval: 500 }
const ONE_TEST = {
  'problem.yaml': 'problem_format_version: 2025-09\nname: Doubling\nlimits:\n  time_limit: 10\n',
  ...Object.fromEntries(
    ['sample/1', 'secret/2'].flatMap((name) => ['in', 'ans'].map((end) => [`data/${name}.${end}`, null])),
  ),
}

const verdictOf = (n) => (n % 4 === 0 ? 'WA' : 'AC')
const sourceOf = (n, pause = '') => `${pause}print(${verdictOf(n) === 'AC' ? 2 : 3} * int(input()))\n`

/** A cluster with one problem and one contestant, who sends her submissions to the two servers in turn. */
async function setUp(skip, settings) {
  needs(skip, 'gcc', 'python3')
  const cluster = await startCluster(settings)
  const [problem, ann] = await Promise.all([cluster.importProblem(ONE_TEST), cluster.signUp('ann')])
  const expected = {}
  const listed = async () => (await readPages(ann[1], '/submissions', { limit: 100 })).flat()
  return {
    ...cluster,
    ann,
    listed,
    async submit(n, pause) {
      const request = { problem_id: problem.id, language: 'python', source: sourceOf(n, pause) }
      const { id } = expectStatus(await ann[n % 2].post('/submissions', request), 202)
      expected[id] = verdictOf(n)
      return id
    },
    /** Each submission has its verdict from one judging, the counters are exact, and no job is left. */
    async expectAllJudged() {
      await expect.poll(async () => (await listed()).filter(({ status }) => status !== 'done').length, PATIENT).toBe(0)
      expect(Object.fromEntries((await listed()).map(({ id, verdict }) => [id, verdict]))).toEqual(expected)
      const count = (from) => runSql(cluster.env.TOKIBA_DATABASE_URL, `select count(*)::int from ${from}`)
      const verdicts = Object.values(expected)
      expect(await count('judgings')).toEqual([{ count: verdicts.length }])
      await expect.poll(() => count("outbox where queue = 'judge'")).toEqual([{ count: 0 }])
      for (const client of ann) {
        expect((await client.get(`/problems/${problem.id}`)).body).toMatchObject({
          submission_count: verdicts.length,
          accepted_count: verdicts.filter((verdict) => verdict === 'AC').length,
        })
      }
    },
  }
}

test('200 racing submissions each get one verdict, and the counters are exact', { timeout: 600_000 }, async ({
  skip,
}) => {
  const { startWorker, submit, expectAllJudged } = await setUp(skip)
  await startWorker()
  const ids = await Promise.all(Array.from({ length: 200 }, (_, n) => submit(n)))
  expect(new Set(ids).size).toBe(200)
  await expectAllJudged()
})

test("a worker's verdict reaches the live streams of both servers", async ({ skip }) => {
  const { ann, startWorker, submit } = await setUp(skip)
  const id = await submit(1)
  const streams = await Promise.all(ann.map((client) => client.live(`submission:${id}`)))
  await startWorker()
  for (const { events } of streams) {
    await expect.poll(() => events.map(({ data }) => data.verdict).filter(Boolean)).toEqual(['AC'])
  }
})

test('killing the worker in the middle of a judging loses no verdict', { timeout: 600_000 }, async ({ skip }) => {
  const { startWorker, submit, listed, expectAllJudged } = await setUp(skip)
  const worker = await startWorker()
  await submit(1, 'import time\ntime.sleep(4)\n')
  await expect.poll(listed).toMatchObject([{ status: 'running' }])
  expect((await worker.stop('SIGKILL')).signal).toBe('SIGKILL')
  expect(await listed()).toMatchObject([{ verdict: null }])
  await Promise.all([submit(2), submit(4), startWorker()])
  await expectAllJudged()
})

test('flushing Redis with jobs waiting and running loses no verdict', { timeout: 600_000 }, async ({ skip }) => {
  needs(skip, 'redis-server')
  const redis = await startRedis()
  onTestFinished(redis.stop)
  const { startWorker, submit, listed, expectAllJudged } = await setUp(skip, { TOKIBA_REDIS_URL: redis.url })
  const client = new Redis(redis.url)
  onTestFinished(() => client.disconnect())

  for (let n = 0; n < 12; n++) await submit(n, 'import time\ntime.sleep(0.5)\n')
  await expect.poll(() => client.keys('*{judge}:judge:j*')).toHaveLength(12)
  await client.flushall()
  await startWorker()
  await expect.poll(async () => (await listed()).some(({ status }) => status !== 'queued')).toBe(true)
  await client.flushall()
  await expectAllJudged()
})
