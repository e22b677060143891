import { expect, onTestFinished, test } from 'vitest'
import { setUp } from '../../../test/harness/jobs.ts'
import { openTestPlatform } from '../../../test/harness/platform.ts'
import { broadcastsHeard } from '../../../test/harness/redis-time.ts'
import { startRedis } from '../../../test/harness/services/redis.ts'
import { HOUR_MS } from '../clock.ts'
import { findDisagreements } from '../processes/roster.ts'
import { defineChannel } from '../pubsub/pubsub.ts'

const channel = defineChannel('test')
const rule = { name: 'test', allowed: 1, windowMs: HOUR_MS, message: 'Too many' }

function listenTo({ pubsub }) {
  const heard = []
  pubsub.subscribe(channel, (message) => heard.push(message))
  return heard
}

test('processes of one installation share all that Redis holds, and another installation none of it', async () => {
  const first = await openTestPlatform()
  const all = [first, await openTestPlatform({ installation: first.installation }), await openTestPlatform()]
  const heard = all.map(listenTo)
  await first.cache.set('key', 'value', HOUR_MS)
  await first.sortedSets.put('set', [{ member: 'ann', score: 1 }], HOUR_MS)
  await first.rateLimit(rule).consume('ann')
  first.pubsub.publish(channel, 'news')
  await broadcastsHeard(all)
  const look = (platform) =>
    Promise.all([platform.cache.get('key'), platform.sortedSets.size('set'), platform.rateLimit(rule).used('ann')])
  expect(await Promise.all(all.map(look))).toEqual([
    ['value', 1, 1],
    ['value', 1, 1],
    [undefined, 0, 0],
  ])
  expect(heard).toEqual([['news'], ['news'], []])
})

test('what Redis held is not used again once a server has run without it', async () => {
  const first = await openTestPlatform()
  const { installation } = first
  await first.cache.set('key', 'old', HOUR_MS)
  await first.close()
  const readAfterRestart = async () => {
    const platform = await openTestPlatform({ installation })
    return platform.cache.get('key').finally(platform.close)
  }
  expect(await readAfterRestart()).toBe('old')
  await (await openTestPlatform({ installation, env: { TOKIBA_REDIS_URL: '' } })).close()
  expect(await readAfterRestart()).toBeUndefined()
})

test('processes on different Redis databases are told apart', async () => {
  const first = await openTestPlatform()
  const open = (env) => openTestPlatform({ installation: first.installation, env })
  const disagreements = async () => findDisagreements(await first.processes.list()).map(({ setting }) => setting)
  await Promise.all([first.start(), (await open()).start()])
  expect(await disagreements()).toEqual([])
  await (await open({ TOKIBA_REDIS_URL: `${first.settings.redisUrl}/1` })).start()
  expect(await disagreements()).toEqual(['redis'])
})

test('a command without Redis reaches the listeners of every server', async () => {
  const first = await openTestPlatform({ env: { TOKIBA_QUEUES: 'none' } })
  const { installation } = first
  const heard = [first, await openTestPlatform({ installation })].map(listenTo)
  await first.jobs.start()
  const { db, pubsub } = await openTestPlatform({ installation, role: 'command', env: { TOKIBA_REDIS_URL: '' } })
  await db.transaction((tx) => pubsub.publishOnCommit(tx, channel, 'news'))
  await expect.poll(() => heard).toEqual([['news'], ['news']])
})

test('while Redis is away limits hold and jobs wait, and all goes on when it is back', async () => {
  const redis = await startRedis()
  onTestFinished(redis.stop)
  const env = { TOKIBA_REDIS_URL: redis.url }
  const first = await setUp({ env })
  const second = await openTestPlatform({ installation: first.installation, env })
  const heard = listenTo(second)
  await first.jobs.start()

  await redis.halt()
  await expect(first.cache.get('key')).rejects.toThrow()
  const limit = first.rateLimit(rule)
  await limit.consume('ann')
  await expect(limit.consume('ann')).rejects.toMatchObject({ code: 'rate_limited' })
  await first.enqueue('meanwhile')

  await redis.resume()
  await first.jobs.drain()
  expect(first.runs).toEqual(['meanwhile'])
  await expect
    .poll(() => {
      first.pubsub.publish(channel, 'back')
      return heard
    })
    .toContain('back')
})
