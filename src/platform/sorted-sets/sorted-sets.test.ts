import { randomUUID } from 'node:crypto'
import fc from 'fast-check'
import { Redis } from 'ioredis'
import { afterAll, beforeAll, beforeEach, describe, expect, inject, test } from 'vitest'
import { createTestClock } from '../../../test/harness/clock.ts'
import { findProgram, needs } from '../../../test/harness/needs.ts'
import { startRedis } from '../../../test/harness/services/redis.ts'
import { HOUR_MS, systemClock } from '../clock.ts'
import { createClient, PATIENT } from '../redis/clients.ts'
import { createMemorySortedSets } from './memory-sorted-sets.ts'
import { createRedisSortedSets } from './redis-sorted-sets.ts'
import { MAX_MEMBER_BYTES, MAX_MEMBERS } from './sorted-sets.ts'

let redis
let client
/** In a project with a Redis of its own, such as a cluster, that one. */
let contractClient
beforeAll(async () => {
  if (!findProgram('redis-server')) return
  redis = await startRedis()
  client = new Redis(redis.url)
  contractClient = createClient(inject('services')?.redisUrl ?? redis.url, PATIENT)
})
afterAll(async () => {
  client?.disconnect()
  contractClient?.disconnect()
  await redis?.stop()
})

function keyspaceAt(connection, prefix) {
  const run = (step) => step(connection, prefix)
  return { run, change: run }
}

const KEY = 'test:board'
const numbered = (length) => Array.from({ length }, (_, score) => ({ member: `m${score}`, score }))

/** The same promises, kept the slow and plain way. */
function createModel() {
  let rows = []
  const versions = new Map()
  const keep = (isKept) => (rows = rows.filter(isKept))
  return {
    put(changes) {
      for (const { member, score, version } of changes) {
        if (version <= versions.get(member)) continue
        if (version !== undefined) versions.set(member, version)
        keep((row) => row.member !== member)
        if (score !== null) rows.push({ member, score: score + 0 })
      }
    },
    remove: (member) => keep((row) => row.member !== member),
    removeBelow: (score) => keep((row) => row.score >= score),
    ranked: () =>
      rows
        .toSorted((a, b) => a.score - b.score || Buffer.compare(Buffer.from(a.member), Buffer.from(b.member)))
        .map((row, position) => ({ ...row, position, rank: 1 + rows.filter(({ score }) => score < row.score).length })),
  }
}

describe.for([
  { side: 'in memory', programs: [], open: () => createMemorySortedSets(systemClock) },
  {
    side: 'on Redis',
    programs: ['redis-server'],
    open: (prefix = `${randomUUID()}:`) => createRedisSortedSets(keyspaceAt(contractClient, prefix)),
  },
])('$side', ({ programs, open }) => {
  let sets
  beforeEach(({ skip }) => {
    needs(skip, ...programs)
    sets = open()
  })
  const put = (...changes) => sets.put(KEY, changes, HOUR_MS)
  const fill = (changes) => sets.rebuild(KEY, async () => changes, HOUR_MS)
  const column = async (name) => (await sets.page(KEY, 0, 1000)).rows.map((row) => row[name])
  async function expire() {
    await sets.put(KEY, [], 1)
    await expect.poll(() => sets.size(KEY)).toBe(0)
  }

  test('members are counted, removed and pruned in a set that was never rebuilt', async () => {
    await put(...numbered(5), { member: 'm0', score: 9 })
    await sets.remove(KEY, 'm4')
    await sets.removeBelow(KEY, 2)
    await sets.remove('test:other', 'm2')
    expect([await sets.size(KEY), await sets.size('test:other')]).toEqual([3, 0])
  })

  test('equal scores share a rank and leave a gap, also across pages', async () => {
    await fill(Object.entries({ e: 3, d: 2, c: 2, b: 2, a: 1 }).map(([member, score]) => ({ member, score })))
    const d = { member: 'd', score: 2, position: 3, rank: 2 }
    expect(await sets.page(KEY, 3, 9)).toEqual({ size: 5, rows: [d, { member: 'e', score: 3, position: 4, rank: 5 }] })
    expect(await sets.page(KEY, Number.MAX_SAFE_INTEGER, 9)).toEqual({ size: 5, rows: [] })
    expect(await sets.find(KEY, 'd')).toEqual({ size: 5, row: d })
    expect(await sets.find(KEY, '0')).toEqual({ size: 5, row: undefined })
  })

  test('ties go by UTF-8 bytes, where an astral character follows every other', async () => {
    const members = ['', '\0', 'Z', 'a', 'é', 'あ', '\uFEFF', 'ｚ', '😀']
    await fill(members.toReversed().map((member) => ({ member, score: 1 })))
    expect(await column('member')).toEqual(members)
  })

  test('scores come back exactly', async () => {
    const scores = [-Number.MAX_VALUE, -5e-324, 0, 5e-324, 0.3, 0.1 + 0.2, 2 ** 53 - 1, 2 ** 63, 1e21, Number.MAX_VALUE]
    await fill(scores.map((score) => ({ member: String(score), score })))
    expect(await column('score')).toEqual(scores)
  })

  test('a late writer undoes neither a newer score nor a removal', async () => {
    await put({ member: 'a', score: 2, version: 2 }, { member: 'b', score: null, version: 2 })
    await fill(['a', 'b', 'c'].map((member) => ({ member, score: 1, version: 1 })))
    await sets.remove(KEY, 'c')
    await put({ member: 'c', score: 1, version: 1 })
    expect((await sets.page(KEY, 0, 9)).rows).toMatchObject([{ member: 'a', score: 2 }])
    await put({ member: 'b', score: 1, version: 3 })
    expect(await column('member')).toEqual(['b', 'a'])
  })

  test('a lost set is told from an empty one, even after a later put', async () => {
    expect(await sets.page(KEY, 0, 9)).toBeUndefined()
    expect([await fill([]), await sets.page(KEY, 0, 9)]).toEqual([true, { size: 0, rows: [] }])
    await put({ member: 'a', score: 1, version: 5 })
    await expire()
    await put({ member: 'a', score: 1, version: 1 })
    expect([await sets.size(KEY), await sets.page(KEY, 0, 9), await sets.find(KEY, 'a')]).toEqual([
      1,
      undefined,
      undefined,
    ])
  })

  test('a rebuild during which the set is lost does not make it whole', async () => {
    async function load() {
      await put({ member: 'a', score: 2, version: 2 })
      await expire()
      return [{ member: 'a', score: 1, version: 1 }]
    }
    expect([await sets.rebuild(KEY, load, HOUR_MS), await sets.page(KEY, 0, 9)]).toEqual([false, undefined])
  })

  test('other calls are answered in the middle of a large put or removal', async () => {
    const putting = fill(numbered(5000))
    let size = 0
    while (size === 0) size = await sets.size(KEY)
    expect(size).toBeLessThan(5000)
    await putting
    const removing = sets.removeBelow(KEY, 4000)
    expect(await sets.size(KEY)).toBeGreaterThan(1000)
    await removing
    expect(await sets.find(KEY, 'm4999')).toMatchObject({ size: 1000, row: { rank: 1000 } })
  })

  test('a set that outgrows the limit is dropped, with an error', async () => {
    expect(await fill(numbered(MAX_MEMBERS).map((row) => ({ ...row, version: 1 })))).toBe(true)
    await expect(put({ member: 'extra', score: 0 })).rejects.toThrow(`passed ${MAX_MEMBERS} members`)
    expect(await sets.size(KEY)).toBe(0)
  })

  test.for([
    ['score', () => put({ member: 'a', score: Number.NaN })],
    ['score', () => sets.removeBelow(KEY, Number.POSITIVE_INFINITY)],
    ['member', () => put({ member: '\uD83D', score: 1 })],
    ['member', () => sets.find(KEY, 'é'.repeat(MAX_MEMBER_BYTES))],
    ['version', () => put({ member: 'a', score: 1, version: 1.5 })],
    ['time to live', () => sets.put(KEY, [], 0)],
    ['offset', () => sets.page(KEY, -1, 1)],
    ['limit', () => sets.page(KEY, 0, 1001)],
  ])('a wrong %s is refused by name', async ([name, call]) => {
    await expect(call()).rejects.toThrow(`${name} must be`)
  })

  test('any run of changes leaves what a plain array would hold', async () => {
    const member = fc.string({ unit: fc.constantFrom('a', 'b', 'é', 'ｚ', '😀'), maxLength: 3 })
    const score = fc.oneof(fc.constantFrom(-1, -0, 0, 1), fc.double({ noNaN: true, noDefaultInfinity: true }))
    const change = fc.record({ member, score: fc.option(score), version: fc.option(fc.nat(5), { nil: undefined }) })
    const step = fc.oneof(
      { weight: 3, arbitrary: fc.tuple(fc.constant('put'), fc.array(change, { maxLength: 150, size: 'max' })) },
      fc.tuple(fc.constant('remove'), member),
      fc.tuple(fc.constant('removeBelow'), score),
    )
    const property = fc.asyncProperty(fc.array(fc.tuple(step, member, fc.nat(30))), async (steps) => {
      sets = open()
      const model = createModel()
      await fill([])
      for (const [[name, value], sought, offset] of steps) {
        await sets[name](KEY, value, HOUR_MS)
        model[name](value)
        const rows = model.ranked()
        const size = rows.length
        expect(await sets.page(KEY, 0, 1000)).toEqual({ size, rows })
        expect(await sets.page(KEY, offset, 5)).toEqual({ size, rows: rows.slice(offset, offset + 5) })
        expect(await sets.find(KEY, sought)).toEqual({ size, row: rows.find((row) => row.member === sought) })
      }
    })
    await fc.assert(property, { seed: 1, numRuns: 100 })
  })
})

test('in memory, a put renews the time to live, and the least used set makes room', async () => {
  const clock = createTestClock()
  const sets = createMemorySortedSets(clock, 100_000)
  const sizes = () => Promise.all(['a', 'b', 'c'].map(sets.size))
  for (const key of ['a', 'b', 'c']) await sets.rebuild(key, async () => numbered(100), HOUR_MS)
  expect(await sizes()).toEqual([0, 100, 100])
  await sets.put('b', [], 3 * HOUR_MS)
  clock.advance(2 * HOUR_MS)
  expect(await sizes()).toEqual([0, 100, 0])
})

test.for([0, 1])('on Redis, a set is tagged keys that expire, and is lost with key %i', async (index, { skip }) => {
  needs(skip, 'redis-server')
  await client.flushall()
  const sets = createRedisSortedSets(keyspaceAt(client, 'site:'))
  await sets.rebuild(KEY, async () => numbered(2), HOUR_MS)
  await sets.remove('test:absent', 'a')
  const keys = (await client.keys('*')).toSorted()
  expect(keys).toEqual(['site:{set:test:board}:facts', 'site:{set:test:board}:rows'])
  expect(await client.pttl(keys[index])).toBeGreaterThan(0)
  await client.del(keys[index])
  expect([await sets.page(KEY, 0, 9), await sets.size(KEY)]).toEqual([undefined, 0])
})
