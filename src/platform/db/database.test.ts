import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import { describe, expect, test } from 'vitest'
import { blockWrites, newInstallation } from '../../../test/harness/installation.ts'
import { addNote, openTestPlatform, readNotes, seed } from '../../../test/harness/platform.ts'
import { contains, foldForSearch } from './search.ts'

describe('transactions', () => {
  test('one that fails among others undoes itself alone, and skips its afterCommit', async () => {
    const { db } = await openTestPlatform()
    const committed = []
    const write = (text, ...more) =>
      db.transaction(async (tx) => {
        tx.afterCommit(() => committed.push(text))
        for (const each of [text, ...more]) await addNote(tx, each)
      })
    const results = await Promise.allSettled([write('a'), write('b', 'b'), write('c')])
    expect(results.map((result) => result.status)).toEqual(['fulfilled', 'rejected', 'fulfilled'])
    expect(await readNotes(db)).toEqual(['a', 'c'])
    expect(committed.toSorted()).toEqual(['a', 'c'])
  })

  test('are unseen by readers until they commit, and readers cannot write', async () => {
    const { db } = await openTestPlatform()
    expect(await db.transaction((tx) => addNote(tx, 'a').then(() => readNotes(db)))).toEqual([])
    await expect(addNote(db.primary, 'b')).rejects.toThrow(/readonly/)
  })

  test('refuse a query after their end, and finish before the database closes', async () => {
    const { db, installation, close } = await openTestPlatform()
    const { tx } = await db.transaction(async (tx) => ({ tx }))
    await expect(addNote(tx, 'late')).rejects.toThrow('has ended')
    const writes = ['a', 'b', 'c', 'd', 'e', 'f', 'g'].map((text) => db.transaction((tx) => addNote(tx, text)))
    await Promise.all([close(), ...writes])
    await expect(db.transaction((tx) => addNote(tx, 'closed'))).rejects.toThrow('closed')
    expect((await readNotes((await openTestPlatform({ installation })).db)).join('')).toBe('abcdefg')
  })

  test('wait for another process without holding the event loop', async () => {
    const { db } = await openTestPlatform()
    const unblock = await blockWrites(db.location, 'notes')
    const write = db.transaction((tx) => addNote(tx, 'a'))
    await sleep(30)
    expect(await readNotes(db)).toEqual([])
    await unblock()
    await write
    expect(await readNotes(db)).toEqual(['a'])
  })
})

describe('migrations', () => {
  test('run once each, also when several processes start together', async () => {
    const installation = await newInstallation()
    await Promise.all(
      [1, 2, 3].map(() => openTestPlatform({ installation, role: 'command', migrations: [seed('one')] })),
    )
    const { db } = await openTestPlatform({ installation, migrations: [seed('one'), seed('two')] })
    expect(await readNotes(db)).toEqual(['one', 'two'])
  })

  test('are all or nothing', async () => {
    const installation = await newInstallation()
    const broken = { ...seed('two'), up: () => Promise.reject(new Error('broken')) }
    await expect(openTestPlatform({ installation, migrations: [seed('one'), broken] })).rejects.toThrow('broken')
    expect(await readNotes((await openTestPlatform({ installation })).db)).toEqual([])
  })

  test('data that needs a later version is refused, and gets none of ours', async () => {
    const later = await openTestPlatform({ role: 'command', migrations: [seed('a', '9.0.0'), seed('b', '10.0.0')] })
    const opening = openTestPlatform({ installation: later.installation, migrations: [seed('mine')] })
    await expect(opening).rejects.toThrow('needs Tokiba 10.0.0 or later')
    expect(await readNotes(later.db)).toEqual(['a', 'b'])
  })

  test('data with an unknown migration opens if that allows this version', async () => {
    const installation = await newInstallation()
    await (await openTestPlatform({ installation, migrations: [seed('later')] })).close()
    expect(await readNotes((await openTestPlatform({ installation })).db)).toEqual(['later'])
  })
})

test('search ignores case and width, and takes % and _ as plain characters', async () => {
  const { db } = await openTestPlatform()
  for (const text of ['100%', '1000', 'a_b!', 'AXB!']) await db.transaction((tx) => addNote(tx, foldForSearch(text)))
  const find = async (text) =>
    (await db.primary.selectFrom('notes').selectAll().where(contains('text', text)).execute()).map((row) => row.text)
  expect([await find('0%'), await find('_b!'), await find('Ｘ')]).toEqual([['100%'], ['a_b!'], ['axb!']])
})

test('keys sort bytewise, and times, counts, sums and bytes come back as they went in', async () => {
  const up = ({ schema }, { bytes }) =>
    schema.createTable('facts').addColumn('at', 'bigint').addColumn('data', bytes).execute()
  const { db } = await openTestPlatform({ migrations: [{ ...seed('facts'), up }] })
  const keys = ['B', '_', 'a', 'a-b', 'aa', 'é', 'ｚ', '😀']
  const fact = { at: Number.MAX_SAFE_INTEGER, data: new Uint8Array([0, 92, 255]) }
  await db.transaction(async (tx) => {
    for (const key of keys.toReversed()) await addNote(tx, key)
    await tx.insertInto('facts').values(fact).execute()
  })
  expect(await readNotes(db)).toEqual(keys)
  const [{ at, data }] = await db.primary.selectFrom('facts').selectAll().execute()
  expect({ at, data: new Uint8Array(data) }).toEqual(fact)
  const before = Date.now()
  const [totals] = (await sql`select count(*) as n, sum(at) as sum, ${db.nowMs} as now from facts`.execute(db.primary))
    .rows
  expect([totals.n, totals.sum]).toEqual([1, fact.at])
  expect(totals.now).toBeGreaterThanOrEqual(before - 1)
  expect(totals.now).toBeLessThanOrEqual(Date.now() + 1)
})
