import { expect, onTestFinished, test } from 'vitest'
import { publish, readTexts } from '../../test/harness/feed.ts'
import { importProblem } from '../../test/harness/judge.ts'
import { follow, shorten, TARGET } from '../../test/harness/links.ts'
import { startTestServer } from '../../test/harness/server.ts'
import { startRedis } from '../../test/harness/services/redis.ts'
import { HOUR_MS } from '../platform/clock.ts'

const FAULTS = {
  stopped: (redis) => redis.halt(),
  silent: (_, client) => client.call('client', 'pause', HOUR_MS),
}

test.for(Object.keys(FAULTS))('with Redis %s the site goes on, and the jobs page says why jobs wait', async (fault) => {
  const redis = await startRedis()
  onTestFinished(redis.stop)
  const server = await startTestServer({ TOKIBA_REDIS_URL: redis.url })
  const [root, problem] = [await server.signUp('root', 'admin'), await importProblem(server)]
  const isAway = async () => (await root.get('/admin/jobs')).body.is_redis_away
  expect(await isAway()).toBe(false)

  await FAULTS[fault](redis, server.app.platform.redis.client)
  await expect.poll(isAway).toBe(true)
  const ann = await server.signUp('ann')
  expect(await follow(server, (await shorten(ann)).short_key)).toBe(TARGET)
  await publish(ann, 'Still here')
  expect(await readTexts(ann)).toEqual(['Still here'])
  expect((await ann.get(`/problems/${problem.id}`)).body.statements[0].html).toContain('One integer')

  await redis.halt()
  await redis.resume()
  await expect.poll(isAway).toBe(false)
  await server.drain()
})
