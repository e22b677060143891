import { expect, onTestFinished, test } from 'vitest'
import { expectStatus } from '../../test/harness/client.ts'
import { storeContest, storeEntrant, storeRun } from '../../test/harness/contests.ts'
import { publish, readTexts } from '../../test/harness/feed.ts'
import { importProblem, storeJudged } from '../../test/harness/judge.ts'
import { follow, shorten, TARGET } from '../../test/harness/links.ts'
import { readBoard } from '../../test/harness/scoreboard.ts'
import { startTestServer } from '../../test/harness/server.ts'
import { startRedis } from '../../test/harness/services/redis.ts'
import { MINUTE_MS } from '../platform/clock.ts'

const MOVED = 'https://example.org/moved'
const FAULTS = {
  stopped: [(redis) => redis.halt(), (redis) => redis.resume()],
  silent: [(redis) => redis.freeze(), (redis) => redis.thaw()],
}

test.for(Object.keys(FAULTS))('with Redis %s the site goes on, and nothing old comes back with it', async (fault) => {
  const [begin, end] = FAULTS[fault]
  const redis = await startRedis()
  onTestFinished(redis.stop)
  const server = await startTestServer({ TOKIBA_REDIS_URL: redis.url, TOKIBA_QUEUES: 'all,-judge' })
  const [root, problem] = [await server.signUp('root', 'admin'), await importProblem(server)]
  const other = await importProblem(server, {}, { name: 'other' })
  await storeJudged(server, root, problem, 'AC')
  await server.drain()
  const contest = await storeContest(server)
  const [, bees] = [await storeEntrant(server, contest, 'ants'), await storeEntrant(server, contest, 'bees')]
  const { short_key } = await shorten(root)
  const areAway = () => server.apps.map(({ platform }) => platform.redis.isAway())
  // The instances take requests in turn.
  const onBoth = async (read) => [await read(), await read()]
  const target = () => follow(server, short_key)
  const leader = async () => (await readBoard(server.guest, contest)).items[0].name
  const solved = async () => expectStatus(await root.get('/ranking'), 200).items.map((row) => row.solved_count)
  expect([await onBoth(target), await solved()]).toEqual([[TARGET, TARGET], [1]])
  await leader()
  const streams = await onBoth(() => root.live('room:1'))
  await redis.call('save')

  await begin(redis)
  await expect.poll(areAway).toEqual([true, true])
  expect((await root.get('/admin/jobs')).body.is_redis_away).toBe(true)
  expect((await root.get('/admin/bull-board/api/queues')).status).toBe(503)
  const ann = await server.signUp('ann')
  expect(await follow(server, (await shorten(ann)).short_key)).toBe(TARGET)
  expectStatus(await root.patch(`/links/${short_key}`, { url: MOVED }), 200)
  await publish(ann, 'Still here')
  expect(await readTexts(ann)).toEqual(['Still here'])
  expect(await readTexts(ann, '/feed', {})).toEqual(['Still here'])
  expect((await ann.get(`/problems/${problem.id}`)).body.statements[0].html).toContain('One integer')
  expect((await ann.post('/submissions', { problem_id: problem.id, language: 'javascript', source: '1' })).status).toBe(
    202,
  )
  await storeRun(server, contest, bees, 'A', 0, 'AC')
  expect(await onBoth(leader)).toEqual(['bees', 'bees'])
  expect(await onBoth(solved)).toEqual([[1], [1]])
  await storeJudged(server, root, other, 'AC')
  server.clock.advance(MINUTE_MS)
  expect(await onBoth(solved)).toEqual([[2], [2]])

  await server.stopJobs()
  await end(redis)
  await expect.poll(areAway).toEqual([false, false])
  expect([await onBoth(target), await onBoth(leader), await onBoth(solved)]).toEqual([
    [MOVED, MOVED],
    ['bees', 'bees'],
    [[2], [2]],
  ])
  await Promise.all(streams.map(({ ended }) => ended))
  expect((await root.get('/admin/jobs')).body.is_redis_away).toBe(false)
})
