import { expect, test } from 'vitest'
import { createMemoryCache } from '../../../platform/cache/cache.ts'
import { createDecisionCache, UNKNOWN_TTL_MS } from './decision-cache.ts'
import { resolvePath } from './paths.ts'
import { createSharedDecisions, MAX_FILL_AGE_MS } from './shared-decisions.ts'

const CHANGE = { swept: 0, changes: [{ revision: 7, names: ['/sale'] }] }

/** Processes around one shared cache, and a primary and a replica whose answers a test sets and can hold back. */
function cluster() {
  const world = { nowMs: 0, primary: 'old', replica: 'old', reads: [], errors: [], held: undefined }
  const clock = { now: () => world.nowMs }
  const cache = createMemoryCache(clock)
  const shared = createSharedDecisions(cache, clock, (error) => void world.errors.push(error))
  const freshness = { trustedUntil: Number.POSITIVE_INFINITY }
  async function read(from, { domain, short_key }) {
    const target = domain === '' && short_key === 'sale' ? world[from] : undefined
    world.reads.push(from)
    await world.held
    if (world.fault) throw world.fault
    return target && { target, variants: [], rules: [] }
  }
  return Object.assign(world, {
    cache,
    shared,
    freshness,
    startProcess({ hasReplica = false, page } = {}) {
      const decisions = createDecisionCache({ shared, clock, freshness, read, hasReplica: () => hasReplica })
      if (page) decisions.recent.add(page)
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
  expect(world.reads).toEqual(['primary'])
})

test('an unknown key is checked on the primary, and remembered briefly', async () => {
  const world = Object.assign(cluster(), { primary: undefined, replica: undefined })
  const one = world.startProcess({ hasReplica: true })
  expect([await one.target(), await one.target()]).toEqual([undefined, undefined])
  expect(world.reads).toEqual(['replica', 'primary'])
  world.primary = 'new'
  world.nowMs += UNKNOWN_TTL_MS
  expect(await one.target()).toBe('new')
})

test('a load that ends after a change leaves the old value where nobody takes it', async () => {
  const world = cluster()
  const one = world.startProcess()
  const finish = await world.slowLoad(one)
  world.primary = 'new'
  one.recent.add(CHANGE)
  expect(await one.target()).toBe('new')
  await finish()
  expect([await one.target(), await world.startProcess({ page: CHANGE }).target()]).toEqual(['new', 'new'])
})

test('a load that might outlast the sweep of a change fills nothing', async () => {
  const world = cluster()
  const finish = await world.slowLoad(world.startProcess())
  world.nowMs += MAX_FILL_AGE_MS
  await finish()
  expect(await world.shared.get('/sale', 0)).toBeUndefined()
})

test('a replica answers only for links that have not changed lately, and fills no shared cache', async () => {
  const world = Object.assign(cluster(), { primary: 'new' })
  const far = world.startProcess({ hasReplica: true })
  expect([await far.target(), await world.shared.get('/sale', 0)]).toEqual(['old', undefined])
  far.recent.add(CHANGE)
  expect(await far.target()).toBe('new')
  expect(await world.startProcess({ hasReplica: true, page: CHANGE }).target()).toBe('new')
  expect(world.reads).toEqual(['replica', 'primary'])
})

test('after a broadcast no copy is trusted until a reading that began later has ended', async () => {
  const world = cluster()
  const one = world.startProcess({ hasReplica: true })
  await world.startProcess().target()
  const endEarlier = one.recent.beginReading()
  world.primary = 'new'
  one.recent.hear(['/sale'])
  endEarlier()
  expect(await one.target()).toBe('new')
  one.recent.beginReading()()
  expect(one.recent.needed('/sale')).toBe(0)
})

test('a sweep drops the links that changed, and every link in a process that has missed a change', async () => {
  const world = cluster()
  const one = world.startProcess({ page: CHANGE })
  await one.target()
  one.recent.add({ swept: 7, changes: [] })
  expect([one.peek('', 'sale'), one.recent.needed('/sale')]).toEqual([undefined, 0])
  await one.target()
  one.recent.add({ swept: 7, changes: [{ revision: 8, names: ['/other'] }] })
  one.recent.add({ swept: 8, changes: [] })
  expect(one.peek('', 'sale').target).toBe('old')
  one.recent.add({ swept: 9, changes: [] })
  expect(one.peek('', 'sale')).toBeUndefined()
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

test('without the database a path keeps the meaning that it had, and gets no new one', async () => {
  const world = cluster()
  const one = world.startProcess()
  const resolve = (path) => resolvePath(one, ['site', ''], path)
  await resolve('sale')
  await resolve('none')
  world.nowMs += UNKNOWN_TTL_MS
  world.fault = new Error('no database')
  expect((await resolve('sale')).link.target).toBe('old')
  for (const path of ['none', 'sale.']) await expect(resolve(path)).rejects.toThrow('no database')
})
