import { createHash, randomUUID } from 'node:crypto'
import { createReadStream, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { findProgram, needs } from '../../../test/harness/needs.ts'
import { startS3 } from '../../../test/harness/services/s3.ts'
import { tempDir } from '../../../test/harness/temp-dir.ts'
import { checkInstallation } from '../../app/doctor.ts'
import { DAY_MS } from '../clock.ts'
import { readSettings } from '../config/settings.ts'
import { StartupError } from '../startup-error.ts'
import { inspectBlobs, openBlobs } from './open.ts'

const ABC = 'test/ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad'

let s3
beforeAll(async () => {
  if (findProgram('weed')) s3 = await startS3()
})
afterAll(() => s3?.stop())

const inFolder = () => readSettings({ TOKIBA_DATA_DIR: tempDir() })
const onS3 = (env) =>
  readSettings({ TOKIBA_DATA_DIR: tempDir(), ...s3.env, TOKIBA_S3_PREFIX: `sites/${randomUUID()}`, ...env })

async function keyOf(chunks) {
  const hash = createHash('sha256')
  for await (const chunk of chunks) hash.update(chunk)
  return `test/${hash.digest('hex')}`
}

describe.for([
  {
    side: 'in a folder',
    programs: [],
    fresh: inFolder,
    folder: 'files',
    hint: 'share one data folder or an object store',
  },
  { side: 'on S3', programs: ['weed'], fresh: onS3, folder: 'file-copies', hint: 'from the bucket tokiba' },
])('$side', ({ programs, fresh, folder, hint }) => {
  let settings
  let blobs
  beforeEach(async ({ skip }) => {
    needs(skip, ...programs)
    settings = fresh()
    blobs = await openBlobs(settings)
  })

  test('a file is stored under its content, read back and deleted', async () => {
    const stored = await blobs.put('test', Readable.from([Buffer.from('a'), Buffer.from('bc')]))
    expect(stored).toEqual({ key: ABC, sizeBytes: 3 })
    expect(await blobs.put('test', Buffer.from('abc'))).toEqual(stored)
    expect(await text(await blobs.read(ABC))).toBe('abc')
    expect(readFileSync(await blobs.localPath(ABC), 'utf8')).toBe('abc')
    await blobs.delete(ABC)
    await blobs.delete(ABC)
    expect(await blobs.read(ABC)).toBeUndefined()
    await expect(blobs.localPath(ABC)).rejects.toThrow(new RegExp(`${ABC} is missing.*${hint}`))
  })

  test.for([0, 40])('a file of %i MiB comes back whole', async (mebibytes) => {
    function* content() {
      for (let index = 0; index < mebibytes; index++) yield Buffer.alloc(2 ** 20, index)
    }
    const key = await keyOf(content())
    expect(await blobs.put('test', Readable.from(content()))).toEqual({ key, sizeBytes: mebibytes * 2 ** 20 })
    expect(await keyOf(await blobs.read(key))).toBe(key)
    expect(await keyOf(createReadStream(await blobs.localPath(key)))).toBe(key)
  })

  test('racing uploads of one content all succeed', async () => {
    const stored = await Promise.all(Array.from({ length: 8 }, () => blobs.put('test', Buffer.from('abc'))))
    expect(stored.map(({ key }) => key)).toEqual(Array(8).fill(ABC))
    expect(await text(await blobs.read(ABC))).toBe('abc')
  })

  test.for(['read', 'localPath', 'delete', 'put'])('%s cannot name a file outside the store', async (name) => {
    await expect(blobs[name]('../secret', Buffer.from('abc'))).rejects.toThrow('Not a file key')
  })

  test('a broken upload leaves nothing, and what a crash left is swept after a day', async () => {
    async function* broken() {
      yield Buffer.from('abc')
      throw new Error('cut off')
    }
    await expect(blobs.put('test', broken())).rejects.toThrow('cut off')
    const incoming = join(settings.dataDir, folder, '.incoming')
    expect([readdirSync(incoming), await blobs.read(ABC)]).toEqual([[], undefined])
    writeFileSync(join(incoming, 'draft'), 'half')
    await blobs.sweep(Date.now())
    expect(readdirSync(incoming)).toEqual(['draft'])
    await blobs.sweep(Date.now() + 2 * DAY_MS)
    expect(readdirSync(incoming)).toEqual([])
  })

  test("a file's folder cannot be worked out, is not in the store's id, and holds across restarts", async () => {
    async function folderIn(where) {
      const opened = await openBlobs(where)
      const path = await opened.localPath((await opened.put('test', Buffer.from('42\n'))).key)
      return /^\w+/.exec(relative(join(where.dataDir, folder), path))[0]
    }
    const name = await folderIn(settings)
    expect(await folderIn(settings)).toBe(name)
    expect(await folderIn(fresh())).not.toBe(name)
    expect(blobs.storeId).not.toContain(name.slice(0, 16))
  })

  test('stores have one id when they see the same files, and only then', async () => {
    await blobs.put('test', Buffer.from('abc'))
    const [same, other] = [await openBlobs(settings), await openBlobs(fresh())]
    expect([same.storeId, await text(await same.read(ABC))]).toEqual([blobs.storeId, 'abc'])
    expect(await other.read(ABC)).toBeUndefined()
    expect(other.storeId).not.toBe(blobs.storeId)
  })
})

describe('an object store', () => {
  beforeEach(({ skip }) => needs(skip, 'weed'))

  async function expectRefusal(settings, pattern) {
    for (const open of [openBlobs, inspectBlobs]) {
      const error = await open(settings).catch((thrown) => thrown)
      expect(error).toBeInstanceOf(StartupError)
      expect(error.message).toMatch(pattern)
      expect(error.message).not.toMatch(new RegExp(`\n|${settings.s3.secretAccessKey}|${settings.s3.accessKeyId}`))
    }
  }

  test.for([
    ['TOKIBA_S3_BUCKET', 'absent', 'NoSuchBucket'],
    ['TOKIBA_S3_ACCESS_KEY_ID', 'stranger', 'InvalidAccessKeyId'],
    ['TOKIBA_S3_SECRET_ACCESS_KEY', 'hunter2', 'SignatureDoesNotMatch'],
  ])('with a wrong %s is refused in one line', async ([name, value, code]) => {
    await expectRefusal(onS3({ [name]: value }), new RegExp(`${code}. Check .*${name}`))
  })

  test('is checked by doctor', async () => {
    const check = async (env) =>
      (await checkInstallation(onS3({ ...env, TOKIBA_MODULES: 'links' }))).find(({ name }) => name === 'files').status
    expect([await check({}), await check({ TOKIBA_S3_BUCKET: 'absent' })]).toEqual(['ok', 'failed'])
  })

  test('is inspected without making anything', async () => {
    const settings = onS3({ TOKIBA_S3_PREFIX: 'club' })
    expect(await inspectBlobs(settings)).toBe(`${s3.env.TOKIBA_S3_ENDPOINT}/tokiba/club/`)
    expect(readdirSync(settings.dataDir)).toEqual([])
  })

  test('is shared by machines, which keep their copies while it is down and go on when it is back', async () => {
    const settings = onS3()
    const [web, worker] = [await openBlobs(settings), await openBlobs({ ...settings, dataDir: tempDir() })]
    expect(worker.storeId).toBe(web.storeId)
    await worker.localPath((await web.put('test', Buffer.from('abc'))).key)
    await s3.halt()
    try {
      expect(readFileSync(await worker.localPath(ABC), 'utf8')).toBe('abc')
      await expectRefusal(settings, /ECONNREFUSED.*Check TOKIBA_S3_ENDPOINT/)
    } finally {
      await s3.resume()
    }
    expect(await text(await web.read(ABC))).toBe('abc')
  })
})
