import { expect, onTestFinished, vi } from 'vitest'
import { shorten } from '../../../../test/harness/links.ts'
import { openTestPlatform } from '../../../../test/harness/platform.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { Outage } from '../../../platform/outage.ts'
import { claimKey } from './claim.ts'
import { randomKey } from './keys.ts'
import { pooledKeys } from './pooled.ts'

async function openKeys(options) {
  const pool = (await openTestPlatform()).pools('keys')
  const onError = vi.fn()
  const defaults = {
    pool,
    threshold: 3,
    refill: 5,
    makeKey: () => randomKey(7),
    keepUnused: async (keys) => keys,
    onError,
  }
  const keys = pooledKeys({ ...defaults, ...options })
  onTestFinished(keys.stop)
  await keys.start()
  await keys.topUp()
  return { keys, pool, onError }
}

test('100 concurrent takers get 1,000 distinct keys, while the pool runs dry and is refilled', async () => {
  const { keys, onError } = await openKeys({ threshold: 50, refill: 150 })
  const taken = new Set()
  async function takeTen() {
    for (let n = 0; n < 10; n++) taken.add(await keys.draw())
  }
  await Promise.all(Array.from({ length: 100 }, takeTen))
  expect([...taken].filter((key) => /^[0-9a-zA-Z]{7}$/.test(key))).toHaveLength(1000)
  expect(onError).not.toHaveBeenCalled()
})

test('a draw that leaves the pool below its threshold refills it', async () => {
  const { keys, pool } = await openKeys()
  for (const size of [4, 3, 7]) {
    await keys.topUp()
    await keys.draw()
    await expect.poll(pool.size).toBe(size)
  }
})

test('a large refill lets other work run between its slices, and ends at a stop', async () => {
  const { keys, pool } = await openKeys({ threshold: 1, refill: 1200 })
  expect(await pool.size()).toBe(1200)
  await keys.stop()
  const deps = {
    pool,
    threshold: 500_000,
    refill: 500_000,
    makeKey: () => randomKey(7),
    keepUnused: async (all) => all,
  }
  const large = pooledKeys(deps)
  await large.start()
  while ((await pool.size()) === 1200) await new Promise(setImmediate)
  await large.stop()
  expect(await pool.size()).toBeLessThan(500_000)
})

test('a key goes back when its creation fails, but not when it was taken', async () => {
  const { keys, pool } = await openKeys({ threshold: 1 })
  const offered = []
  const claim = claimKey(keys, {}, async (key) => {
    if (offered.push(key) === 2) throw new Error('disk full')
  })
  await expect(claim).rejects.toThrow('disk full')
  const left = await Promise.all(Array.from({ length: 5 }, pool.take))
  expect(offered.map((key) => left.includes(key))).toEqual([false, true])
})

test('while the pool is away, keys are made on the spot', async () => {
  const away = () => Promise.reject(new Outage())
  const { keys } = await openKeys({ pool: { take: away, add: away, size: away } })
  expect(await claimKey(keys, {}, async (key) => key)).toMatch(/^[0-9a-zA-Z]{7}$/)
  await expect(claimKey(keys, {}, () => Promise.reject(new Error('disk full')))).rejects.toThrow('disk full')
})

test('a link gets its key from the pool, unless even a deleted link had it, and the metrics show what is left', async () => {
  const server = await startTestServer({ TOKIBA_LINKS_KEY_POOL_THRESHOLD: '1', TOKIBA_LINKS_KEY_POOL_REFILL: '3' })
  const admin = await server.signUp('eve', 'admin')
  const pool = server.app.platform.pools('links:keys:7')
  await expect.poll(pool.size).toBeGreaterThan(0)
  const size = await pool.size()
  expect((await server.metrics(admin)).tokiba_link_key_pool_size).toBe(size * server.apps.length)
  const pooled = await Promise.all(Array.from({ length: size }, pool.take))
  await pool.add(pooled)
  for (const custom_alias of pooled.slice(0, -1)) {
    await shorten(admin, { custom_alias })
    await admin.delete(`/links/${custom_alias}`)
  }
  expect((await shorten(admin)).short_key).toBe(pooled.at(-1))
})

test('the strategy and the length are settings, and under each the same URL gets a new key', async ({ server }) => {
  await server.signUp('ann')
  for (const [strategy, pattern] of Object.entries({ pool: /^\w{9}$/, hash: /^\w{9}$/, snowflake: /^\w{10,11}$/ })) {
    await server.restart({ TOKIBA_LINKS_KEY_STRATEGY: strategy, TOKIBA_LINKS_KEY_LENGTH: '9' })
    const ann = await server.logIn('ann')
    const keys = (await Promise.all(Array.from({ length: 6 }, () => shorten(ann)))).map((link) => link.short_key)
    expect(new Set(keys.filter((key) => pattern.test(key))).size, strategy).toBe(6)
  }
})
