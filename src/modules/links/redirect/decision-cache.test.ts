import { expect, test } from 'vitest'
import { createMemoryCache } from '../../../platform/cache/cache.ts'
import { CHANGED_TTL_MS, createDecisionCache, LOCAL_TTL_MS, UNKNOWN_TTL_MS } from './decision-cache.ts'

const ADDRESS = { domain: '', short_key: 'sale' }

/** Processes around one shared cache, and a primary and a replica whose answers a test sets and can hold back. */
function cluster() {
  const world = { nowMs: 0, primary: 'old', stale: 'old', reads: [], errors: [], held: undefined }
  const clock = { now: () => world.nowMs }
  const cache = createMemoryCache(clock)
  async function read(from) {
    const target = world[from]
    world.reads.push(from)
    await world.held
    if (world.fault) throw world.fault
    return target && { target, variants: [], rules: [] }
  }
  return Object.assign(world, {
    cache,
    startProcess() {
      const decisions = createDecisionCache({ cache, clock, read, onError: (error) => world.errors.push(error) })
      return { ...decisions, target: async () => (await decisions.get('', 'sale'))?.target }
    },
    /** Starts a look-up, and stops it once it has read the database. */
    async slowLoad(process) {
      let release
      world.held = new Promise((resolve) => (release = resolve))
      const result = process.target()
      await expect.poll(() => world.reads.length).toBe(1)
      world.held = undefined
      return () => {
        release()
        return result
      }
    },
  })
}

test('concurrent misses make one read, which then serves every process', async () => {
  const world = cluster()
  const one = world.startProcess()
  expect(await Promise.all(Array.from({ length: 50 }, one.target))).toEqual(Array(50).fill('old'))
  expect(one.peek('', 'sale')).toMatchObject({ target: 'old' })
  expect(one.peek('other.example.org', 'sale')).toBeUndefined()
  expect(await world.startProcess().target()).toBe('old')
  expect(world.reads).toEqual(['stale'])
})

test('an unknown key is checked on the primary, and remembered briefly', async () => {
  const world = Object.assign(cluster(), { primary: undefined, stale: undefined })
  const one = world.startProcess()
  expect([await one.target(), await one.target()]).toEqual([undefined, undefined])
  expect(world.reads).toEqual(['stale', 'primary'])
  world.primary = 'new'
  world.nowMs += UNKNOWN_TTL_MS
  expect(await one.target()).toBe('new')
})

test.for([0, CHANGED_TTL_MS])('a load that ends %i ms after a change leaves the old value in no cache', async (ms) => {
  const world = cluster()
  const one = world.startProcess()
  const finish = await world.slowLoad(one)
  Object.assign(world, { primary: 'new', stale: 'new' })
  await one.markChanged(ADDRESS)
  one.forget(ADDRESS)
  expect(await one.target()).toBe('new')
  world.nowMs += ms
  await finish()
  expect([await one.target(), await world.startProcess().target()]).toEqual(['new', 'new'])
})

test('a lost broadcast matters only for the local lifetime, even with a replica that lags', async () => {
  const world = cluster()
  const [one, deaf] = [world.startProcess(), world.startProcess()]
  await deaf.target()
  world.primary = 'new'
  await one.markChanged(ADDRESS)
  world.nowMs += LOCAL_TTL_MS
  expect(await deaf.target()).toBe('new')
})

test('links work while the shared cache is away', async () => {
  const world = cluster()
  world.cache.get = () => Promise.reject(new Error('away'))
  expect(await world.startProcess().target()).toBe('old')
  expect(world.errors).toHaveLength(1)
})

test('a failed read is not remembered', async () => {
  const world = cluster()
  const one = world.startProcess()
  world.fault = new Error('no database')
  await expect(one.target()).rejects.toThrow('no database')
  world.fault = undefined
  expect(await one.target()).toBe('old')
})
