import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { tempDir } from '../../../test/harness/temp-dir.ts'
import { DAY_MS } from '../clock.ts'
import { openFolderBlobs } from './blobs.ts'

test('a file is stored under its content, read back and deleted', async () => {
  const blobs = await openFolderBlobs(join(tempDir(), 'files'))
  const stored = await blobs.put('test', Readable.from([Buffer.from('a'), Buffer.from('bc')]))
  expect(stored).toEqual({ key: 'test/ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad', sizeBytes: 3 })
  expect(await blobs.put('test', Buffer.from('abc'))).toEqual(stored)
  expect(await text(await blobs.read(stored.key))).toBe('abc')
  expect(readFileSync(await blobs.localPath(stored.key), 'utf8')).toBe('abc')
  await blobs.delete(stored.key)
  expect(await blobs.read(stored.key)).toBeUndefined()
  await expect(blobs.localPath(stored.key)).rejects.toThrow('ENOENT')
})

test('a key cannot name a file outside the store', async () => {
  await expect((await openFolderBlobs(tempDir())).read('../secret')).rejects.toThrow('Not a file key')
})

test('a broken upload leaves nothing, and what a crash left is swept after a day', async () => {
  const root = tempDir()
  const blobs = await openFolderBlobs(root)
  async function* broken() {
    yield Buffer.from('half')
    throw new Error('cut off')
  }
  await expect(blobs.put('test', broken())).rejects.toThrow('cut off')
  const left = () => readdirSync(join(root, '.incoming'))
  expect(left()).toEqual([])
  writeFileSync(join(root, '.incoming', 'draft'), 'half')
  await blobs.sweep(Date.now())
  expect(left()).toEqual(['draft'])
  await blobs.sweep(Date.now() + 2 * DAY_MS)
  expect(left()).toEqual([])
})

test("a file's path cannot be worked out from its content, and holds across restarts", async () => {
  async function pathIn(root) {
    const blobs = await openFolderBlobs(root)
    return relative(root, await blobs.localPath((await blobs.put('test', Buffer.from('42\n'))).key))
  }
  const root = tempDir()
  expect(await pathIn(root)).toBe(await pathIn(root))
  expect(await pathIn(root)).not.toBe(await pathIn(tempDir()))
})
