import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { addNote, openTestPlatform, readNotes, seed } from '../../../test/harness/platform.ts'
import { tempDir } from '../../../test/harness/temp-dir.ts'
import { LOG_LIMIT_BYTES } from './checkpoints.ts'

test('transactions are durable: WAL, full sync and foreign keys', async () => {
  const { db } = await openTestPlatform()
  const query = sql`select * from pragma_journal_mode, pragma_synchronous, pragma_foreign_keys`
  const { rows } = await db.transaction((tx) => query.execute(tx))
  expect({ ...rows[0] }).toEqual({ journal_mode: 'wal', synchronous: 2, foreign_keys: 1 })
})

test('transactions that wait together share their commits', async () => {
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

test('a long log is copied into the database outside any commit, and then starts over', async () => {
  const { db } = await openTestPlatform()
  const sizeOf = (suffix) => statSync(db.location.path + suffix).size
  const long = 'a'.repeat(LOG_LIMIT_BYTES)
  await db.transaction((tx) => addNote(tx, long))
  expect(sizeOf('')).toBeLessThan(LOG_LIMIT_BYTES)
  let written = 1
  await expect
    .poll(async () => {
      await db.transaction((tx) => addNote(tx, `note ${written++}`))
      return sizeOf('-wal')
    })
    .toBeLessThanOrEqual(LOG_LIMIT_BYTES)
  expect(sizeOf('')).toBeGreaterThan(LOG_LIMIT_BYTES)
  expect(await readNotes(db)).toHaveLength(written)
})

test('a transaction that waits on anything else fails, writes nothing later and stalls nobody', async () => {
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

test('on a full database, exactly the acknowledged transactions are stored, and writing resumes', async () => {
  const { db } = await openTestPlatform()
  await db.transaction((tx) => sql`pragma max_page_count = 1`.execute(tx))
  const texts = ['a', 'b'.repeat(500_000), 'c']
  const results = await Promise.allSettled(texts.map((text) => db.transaction((tx) => addNote(tx, text))))
  expect(results[1].reason.message).toMatch(/full/)
  expect(await readNotes(db)).toEqual(texts.filter((_, n) => results[n].status === 'fulfilled'))
  await db.transaction((tx) => addNote(tx, 'd'))
  expect(await readNotes(db)).toContain('d')
})

test('data that needs a later version is refused, and every byte stays', async () => {
  const dataDir = tempDir()
  await (
    await openTestPlatform({
      installation: { TOKIBA_DATA_DIR: dataDir },
      role: 'command',
      migrations: [seed('a', '9.0.0'), seed('b', '10.0.0')],
    })
  ).close()
  const contents = () =>
    readdirSync(dataDir)
      .filter((name) => !/(-shm|-wal|^files)$/.test(name))
      .map((name) => [name, readFileSync(join(dataDir, name), 'base64')])
  const before = contents()
  await expect(
    openTestPlatform({ installation: { TOKIBA_DATA_DIR: dataDir }, migrations: [seed('mine')] }),
  ).rejects.toThrow('needs Tokiba 10.0.0 or later')
  expect(contents()).toEqual(before)
  expect(statSync(join(dataDir, 'tokiba.db-wal'), { throwIfNoEntry: false })?.size ?? 0).toBe(0)
})

test('a file that is no database is named and left alone', async () => {
  const dataDir = tempDir()
  const path = join(dataDir, 'tokiba.db')
  writeFileSync(path, 'these are my notes, not a database')
  await expect(openTestPlatform({ installation: { TOKIBA_DATA_DIR: dataDir } })).rejects.toThrow(
    `Cannot open the database ${path}: file is not a database`,
  )
  expect(readFileSync(path, 'utf8')).toBe('these are my notes, not a database')
})
