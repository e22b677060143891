import { expect, onTestFinished, test } from 'vitest'
import { setUp } from '../../../test/harness/jobs.ts'
import { needs } from '../../../test/harness/needs.ts'
import { openTestPlatform } from '../../../test/harness/platform.ts'
import { findKeys } from '../../../test/harness/redis-keys.ts'
import { isInStep, startRedis } from '../../../test/harness/services/redis.ts'
import { startRedisCluster } from '../../../test/harness/services/redis-cluster.ts'
import { startRelay } from '../../../test/harness/services/redis-relay.ts'
import { startSentinel } from '../../../test/harness/services/redis-sentinel.ts'
import { HOUR_MS } from '../clock.ts'
import { Outage } from '../outage.ts'
import { defineChannel } from '../pubsub/pubsub.ts'
import { inspectRedis } from './connection.ts'

const channel = defineChannel('test')
const rule = { name: 'test', allowed: 1, windowMs: HOUR_MS, message: 'Too many' }
/** Enough to have some on every node of a cluster. */
const NAMES = Array.from({ length: 30 }, (_, n) => `key${n}`)

async function started(starting) {
  const redis = await starting
  onTestFinished(redis.stop)
  return redis
}

/** Two processes of one installation. The first runs jobs. */
async function openPair(url, secondUrl = url) {
  const first = await setUp({ env: { TOKIBA_REDIS_URL: url } })
  const second = await openTestPlatform({ installation: first.installation, env: { TOKIBA_REDIS_URL: secondUrl } })
  await first.jobs.start()
  return [first, second].map((platform) => {
    const [heard, gaps] = [[], []]
    platform.pubsub.subscribe(channel, (message) => heard.push(message))
    platform.pubsub.onGap(() => gaps.push('gap'))
    return { ...platform, heard, gaps }
  })
}

async function store({ cache, sortedSets, pools }) {
  for (const name of NAMES) {
    await cache.set(name, 'old', HOUR_MS)
    await sortedSets.rebuild(name, async () => [{ member: 'old', score: 1 }], HOUR_MS)
    await pools(name).add(['old'])
  }
}

async function forget({ cache, sortedSets, pools }) {
  for (const name of NAMES) await Promise.all([cache.delete(name), sortedSets.remove(name, 'old'), pools(name).take()])
}

/** Asks all through the outage, so that the very first answers after it are seen. */
async function expectNothingOld(platforms) {
  const answers = []
  const look = ({ cache, sortedSets, pools }) =>
    NAMES.flatMap((name) => [cache.get(name), sortedSets.page(name, 0, 1), pools(name).take()])
  await expect
    .poll(async () => {
      const results = await Promise.allSettled(platforms.flatMap(look))
      answers.push(...results.map(({ value, reason }) => (reason instanceof Outage ? undefined : (value ?? reason))))
      return results.every(({ status }) => status === 'fulfilled') && platforms.every(({ gaps }) => gaps.length > 0)
    })
    .toBe(true)
  expect(JSON.stringify(answers.filter(Boolean))).not.toMatch(/old|\{\}/)
}

async function expectAllToWork([first, second]) {
  await first.enqueue('after')
  await expect.poll(() => first.runs).toContain('after')
  await expect
    .poll(async () => {
      first.pubsub.publish(channel, 'back')
      await first.cache.set('shared', 'new', HOUR_MS)
      return [await second.cache.get('shared'), second.heard.at(-1)]
    })
    .toEqual(['new', 'back'])
}

/** Its link stays down, since the primary refuses this password. */
async function stopReplicating(replica) {
  await replica.call('config', 'set', 'masterauth', 'wrong')
  await replica.call('client', 'kill', 'type', 'master')
}

test('what one process could not change while it was cut off is dropped for all, and its memory freed', async () => {
  const redis = await started(startRedis())
  const relay = await startRelay(redis.url)
  const pair = await openPair(redis.url, relay.url)
  const [near, far] = pair
  await store(near)
  await far.rateLimit(rule).consume('ann')

  relay.cut()
  await expect(far.cache.delete(NAMES[0])).rejects.toThrow(Outage)
  expect([near.pubsub.isHearing(), far.pubsub.isHearing()]).toEqual([true, false])
  expect(await far.metrics.metrics()).toContain('tokiba_redis_up 0')
  relay.mend()
  await expectNothingOld([far])
  await expect.poll(() => near.gaps).not.toEqual([])
  await expectNothingOld(pair)
  await expect.poll(() => findKeys(near.redis, '*key*')).toEqual([])
  expect(await far.rateLimit(rule).used('ann')).toBe(1)
  await expectAllToWork(pair)
})

test('a change reaches a generation of which its process has not heard yet', async () => {
  const redis = await started(startRedis())
  const { cache, redis: parts } = await openTestPlatform({ env: { TOKIBA_REDIS_URL: redis.url } })
  const [name] = await findKeys(parts, '*:generation')
  const entry = name.replace('generation', 'next:cache:key')
  const planted = parts.client.mset(name, 'servers.next', entry, 'old')
  await Promise.all([planted, cache.delete('key')])
  expect(await parts.client.get(entry)).toBeNull()
})

test.for(['running', 'stopped'])('what a snapshot brings back is not used by a process that was %s', async (state) => {
  const redis = await started(startRedis())
  const pair = await openPair(redis.url)
  await store(pair[0])
  await redis.call('save')
  await forget(pair[0])
  if (state === 'stopped') await Promise.all(pair.map(({ close }) => close()))
  await redis.halt()
  await redis.resume()
  if (state === 'running') return expectNothingOld(pair)
  await expect.poll(() => redis.call('keys', '*:cache:*')).toHaveLength(NAMES.length)
  const later = await openTestPlatform({ installation: pair[0].installation, env: { TOKIBA_REDIS_URL: redis.url } })
  expect(await later.cache.get(NAMES[0])).toBeUndefined()
})

const MISHAPS = {
  'is silent': [(redis) => redis.freeze(), (redis) => redis.thaw()],
  'is full': [
    (redis) => redis.call('config', 'set', 'maxmemory', 1),
    (redis) => redis.call('config', 'set', 'maxmemory', 0),
  ],
}

test.for(Object.keys(MISHAPS))('a Redis that %s counts as away, and nothing old is used afterwards', async (name) => {
  const [begin, end] = MISHAPS[name]
  const redis = await started(startRedis())
  const pair = await openPair(redis.url)
  const [{ cache, rateLimit }] = pair
  await store(pair[0])
  await begin(redis)
  await expect(cache.set(NAMES[0], 'new', HOUR_MS)).rejects.toThrow(Outage)
  await expect(cache.get(NAMES[0])).rejects.toThrow(Outage)
  const limit = rateLimit(rule)
  await limit.consume('ann')
  await expect(limit.consume('ann')).rejects.toMatchObject({ code: 'rate_limited' })
  await end(redis)
  await expectNothingOld([pair[0]])
  await expectAllToWork(pair)
})

test('a lost subscription is a gap, and a flush is none', async () => {
  const redis = await started(startRedis())
  const pair = await openPair(redis.url)
  await redis.call('flushall')
  await expectAllToWork(pair)
  expect(pair.flatMap(({ gaps }) => gaps)).toEqual([])
  await redis.call('client', 'kill', 'type', 'pubsub')
  await expect.poll(() => pair.map(({ gaps }) => gaps.length > 0)).toEqual([true, true])
})

test('a process starts while Redis is away, but only at an address that has worked, and not with a wrong password', async () => {
  const [redis, unused] = [await started(startRedis()), await started(startRedis())]
  const env = { TOKIBA_REDIS_URL: redis.url }
  const { installation, close, ...earlier } = await openTestPlatform({ env })
  await store(earlier)
  await redis.call('save')
  await close()
  const openAt = (url) => openTestPlatform({ installation, env: { TOKIBA_REDIS_URL: url } })
  await expect(openAt(redis.url.replace('@', 'x@'))).rejects.toThrow('WRONGPASS')
  await Promise.all([redis.halt(), unused.halt()])
  await expect(openAt(unused.url)).rejects.toThrow('nothing listens there')

  const { jobs, enqueue, runs, cache } = await setUp({ installation, env })
  await jobs.start()
  await enqueue('meanwhile')
  await redis.resume()
  await expect.poll(() => runs).toEqual(['meanwhile'])
  expect(await cache.get(NAMES[0])).toBeUndefined()
})

test.for([
  ['redis-server', 'kill'],
  ['valkey-server', 'freeze'],
])(
  'under Sentinel (%s, %s), a promoted replica that missed writes serves nothing old',
  async ([program, fault], { skip }) => {
    needs(skip, program)
    const group = await started(startSentinel({ program }))
    const [primary, replica] = group.servers
    expect(await inspectRedis(group.url)).toMatch(/^\w+ [\d.]+ under Sentinel; reachable$/)
    await expect(inspectRedis(`${group.url}x`)).rejects.toThrow('no sentinel knows a primary of that name')
    await expect(inspectRedis(`${group.url}?sentinel_password=not-this`)).rejects.toThrow('WRONGPASS')
    await group.sentinels[0].halt()
    const pair = await openPair(group.url)
    await store(pair[0])
    await expect.poll(() => replica.call('keys', '*:pools:*')).toHaveLength(NAMES.length)
    await stopReplicating(replica)
    await forget(pair[0])
    await pair[0].enqueue('before')
    expect(await replica.call('keys', '*:pools:*')).toHaveLength(NAMES.length)

    await primary[fault]()
    await expectNothingOld(pair)
    await expect.poll(group.primary).toBe(replica)
    await expectAllToWork(pair)
    await expect.poll(() => pair[0].runs.toSorted()).toEqual(['after', 'before'])
    await Promise.all(group.sentinels.map(({ halt }) => halt()))
    await expect(inspectRedis(group.url)).rejects.toThrow('no sentinel answers')
  },
)

test.for([
  ['redis-server', 'kill'],
  ['valkey-server', 'freeze'],
])(
  'in a cluster (%s, %s), a promoted replica that missed writes serves nothing old',
  async ([program, fault], { skip }) => {
    needs(skip, program)
    const cluster = await started(startRedisCluster({ program }))
    expect(await inspectRedis(cluster.url)).toMatch(/, a cluster of 3 primaries; reachable$/)
    await expect(inspectRedis(cluster.url.replace('@', 'x@'))).rejects.toThrow('WRONGPASS')
    const pair = await openPair(cluster.url)
    const primary = await cluster.primary('{test}')
    const replica = cluster.nodes[cluster.nodes.indexOf(primary) + 3]
    await store(pair[0])
    const kept = (await primary.call('keys', '*key*')).length
    await expect.poll(() => replica.call('keys', '*key*')).toHaveLength(kept)
    await stopReplicating(replica)
    await forget(pair[0])
    expect([await isInStep(replica), (await replica.call('keys', '*key*')).length]).toEqual([false, kept])

    await primary[fault]()
    await expectNothingOld(pair)
    await expect.poll(cluster.primaries).toContain(replica)
    await expectAllToWork(pair)
  },
)
