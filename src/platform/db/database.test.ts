import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import { describe, expect, test } from 'vitest'
import { addNote, openTestPlatform, readNotes } from '../../../test/harness/platform.ts'
import { tempDir } from '../../../test/harness/temp-dir.ts'
import { contains, foldForSearch } from './search.ts'
import { connectSqlite } from './sqlite-connection.ts'

describe('transactions', () => {
  test('are durable: WAL, full sync and foreign keys', async () => {
    const { db } = await openTestPlatform()
    const query = sql`select * from pragma_journal_mode, pragma_synchronous, pragma_foreign_keys`
    const { rows } = await db.transaction((tx) => query.execute(tx))
    expect({ ...rows[0] }).toEqual({ journal_mode: 'wal', synchronous: 2, foreign_keys: 1 })
  })

  test('that wait together share their commits', async () => {
    const { db } = await openTestPlatform()
    const logSize = () => statSync(`${db.location.path}-wal`).size
    const texts = (prefix) => Array.from({ length: 100 }, (_, n) => `${prefix}${n}`)
    const start = logSize()
    for (const text of texts('a')) await db.transaction((tx) => addNote(tx, text))
    const oneByOne = logSize() - start
    await Promise.all(texts('b').map((text) => db.transaction((tx) => addNote(tx, text))))
    expect(logSize() - start - oneByOne).toBeLessThan(oneByOne / 2)
    expect(await readNotes(db)).toHaveLength(200)
  })

  test('one that fails in a group undoes itself alone, and skips its afterCommit', async () => {
    const { db } = await openTestPlatform()
    const committed = []
    const write = (text, ...more) =>
      db.transaction(async (tx) => {
        tx.afterCommit(() => committed.push(text))
        for (const each of [text, ...more]) await addNote(tx, each)
      })
    const results = await Promise.allSettled([write('a'), write('b', 'a'), write('c')])
    expect(results.map((result) => result.status)).toEqual(['fulfilled', 'rejected', 'fulfilled'])
    expect(await readNotes(db)).toEqual(['a', 'c'])
    expect(committed).toEqual(['a', 'c'])
  })

  test('are unseen by readers until they commit, and readers cannot write', async () => {
    const { db } = await openTestPlatform()
    expect(await db.transaction((tx) => addNote(tx, 'a').then(() => readNotes(db)))).toEqual([])
    await expect(addNote(db.primary, 'b')).rejects.toThrow(/readonly/)
  })

  test('one that waits on anything else fails, writes nothing later and stalls nobody', async () => {
    const { db } = await openTestPlatform()
    let late
    const sleeper = db.transaction(async (tx) => {
      await addNote(tx, 'before')
      late = sleep(200).then(() => addNote(tx, 'after'))
      await late
    })
    await expect(sleeper).rejects.toThrow('may await only its own queries')
    await expect(late).rejects.toThrow('has ended')
    await expect(db.transaction(() => db.transaction(async () => {}))).rejects.toThrow('may await only its own queries')
    await db.transaction((tx) => addNote(tx, 'next'))
    expect(await readNotes(db)).toEqual(['next'])
  })

  test('wait for another process without holding the event loop', async () => {
    const { db } = await openTestPlatform()
    const other = connectSqlite(db.location.path)
    other.exec('BEGIN IMMEDIATE')
    const write = db.transaction((tx) => addNote(tx, 'a'))
    await sleep(30)
    expect(await readNotes(db)).toEqual([])
    other.exec('COMMIT')
    other.close()
    await write
    expect(await readNotes(db)).toEqual(['a'])
  })

  test('on a full database, exactly the acknowledged ones are stored, and writing resumes', async () => {
    const { db } = await openTestPlatform()
    await db.transaction((tx) => sql`pragma max_page_count = 1`.execute(tx))
    const texts = ['a', 'b'.repeat(500_000), 'c']
    const results = await Promise.allSettled(texts.map((text) => db.transaction((tx) => addNote(tx, text))))
    expect(results[1].reason.message).toMatch(/full/)
    expect(await readNotes(db)).toEqual(texts.filter((_, n) => results[n].status === 'fulfilled'))
    await db.transaction((tx) => addNote(tx, 'd'))
    expect(await readNotes(db)).toContain('d')
  })
})

describe('migrations', () => {
  const seed = (name, oldestVersion = '0.1.0') => ({ name, oldestVersion, up: (tx) => addNote(tx, name) })

  test('run once each, also when several processes start together', async () => {
    const dataDir = tempDir()
    await Promise.all([1, 2, 3].map(() => openTestPlatform({ dataDir, role: 'command', migrations: [seed('one')] })))
    const { db } = await openTestPlatform({ dataDir, migrations: [seed('one'), seed('two')] })
    expect(await readNotes(db)).toEqual(['one', 'two'])
  })

  test('are all or nothing', async () => {
    const dataDir = tempDir()
    const broken = { ...seed('two'), up: () => Promise.reject(new Error('broken')) }
    await expect(openTestPlatform({ dataDir, migrations: [seed('one'), broken] })).rejects.toThrow('broken')
    expect(await readNotes((await openTestPlatform({ dataDir })).db)).toEqual([])
  })

  test('data that needs a later version is refused, and every byte stays', async () => {
    const dataDir = tempDir()
    await (
      await openTestPlatform({ dataDir, role: 'command', migrations: [seed('a', '9.0.0'), seed('b', '10.0.0')] })
    ).close()
    const contents = () =>
      readdirSync(dataDir)
        .filter((name) => !/(-shm|-wal|^files)$/.test(name))
        .map((name) => [name, readFileSync(join(dataDir, name), 'base64')])
    const before = contents()
    await expect(openTestPlatform({ dataDir, migrations: [seed('mine')] })).rejects.toThrow(
      'needs Tokiba 10.0.0 or later',
    )
    expect(contents()).toEqual(before)
    expect(statSync(join(dataDir, 'tokiba.db-wal'), { throwIfNoEntry: false })?.size ?? 0).toBe(0)
  })

  test('data with an unknown migration opens if that allows this version', async () => {
    const dataDir = tempDir()
    await (await openTestPlatform({ dataDir, migrations: [seed('later')] })).close()
    expect(await readNotes((await openTestPlatform({ dataDir })).db)).toEqual(['later'])
  })

  test('a file that is no database is named and left alone', async () => {
    const dataDir = tempDir()
    const path = join(dataDir, 'tokiba.db')
    writeFileSync(path, 'these are my notes, not a database')
    await expect(openTestPlatform({ dataDir })).rejects.toThrow(
      `Cannot open the database ${path}: file is not a database`,
    )
    expect(readFileSync(path, 'utf8')).toBe('these are my notes, not a database')
  })
})

test('search ignores case and width, and takes % and _ as plain characters', async () => {
  const { db } = await openTestPlatform()
  for (const text of ['100%', '1000', 'a_b!', 'AXB!']) await db.transaction((tx) => addNote(tx, foldForSearch(text)))
  const find = async (text) =>
    (await db.primary.selectFrom('notes').selectAll().where(contains('text', text)).execute()).map((row) => row.text)
  expect([await find('0%'), await find('_b!'), await find('Ｘ')]).toEqual([['100%'], ['a_b!'], ['axb!']])
})
