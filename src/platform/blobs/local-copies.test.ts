import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { Readable } from 'node:stream'
import { expect, test } from 'vitest'
import { tempDir } from '../../../test/harness/temp-dir.ts'
import { DAY_MS, HOUR_MS } from '../clock.ts'
import { openLocalCopies } from './local-copies.ts'

const FILE_BYTES = 10_000

/** One folder, with room for two files. Each `open` stands for another process. */
function machine() {
  const parent = tempDir()
  const clock = { ms: HOUR_MS - 1, now: () => clock.ms }
  const stored = new Map()
  const downloads = []
  const keys = ['a', 'b', 'c'].map((letter) => {
    const content = Buffer.alloc(FILE_BYTES, letter)
    const key = `test/${createHash('sha256').update(content).digest('hex')}`
    stored.set(key, content)
    return key
  })
  async function download(key) {
    downloads.push(key)
    return Readable.from([stored.get(key)])
  }
  const open = () => openLocalCopies({ parent, clock, download, maxBytes: 2 * FILE_BYTES })
  const held = () => readdirSync(parent, { recursive: true }).filter((path) => /test-\w{64}$|incoming./.test(path))
  return { clock, stored, downloads, keys, open, held }
}

test('concurrent callers share one download, and later processes and hours reuse it', async () => {
  const { clock, downloads, keys, open, held } = machine()
  const copies = await open()
  await Promise.all(Array.from({ length: 10 }, () => copies.pathOf(keys[0])))
  clock.ms += DAY_MS
  expect(readFileSync(await (await open()).pathOf(keys[0]), 'utf8')).toBe('a'.repeat(FILE_BYTES))
  expect([downloads, held().length]).toEqual([[keys[0]], 1])
})

test('processes that race to download and trim each get whole files', async () => {
  const { clock, stored, keys, open } = machine()
  const processes = await Promise.all(Array.from({ length: 4 }, open))
  for (let round = 0; round < 10; round++) {
    clock.ms += 5 * HOUR_MS
    const trims = processes.map((copies) => copies.trim(clock.ms))
    const paths = await Promise.all(processes.flatMap((copies) => keys.map(copies.pathOf)))
    await Promise.all(trims)
    expect(paths.every((path, index) => readFileSync(path).equals(stored.get(keys[index % 3])))).toBe(true)
  }
})

test('a damaged download is neither handed out nor kept', async () => {
  const { stored, keys, open, held } = machine()
  const [copies, content] = [await open(), stored.get(keys[0])]
  stored.set(keys[0], content.subarray(1))
  await expect(copies.pathOf(keys[0])).rejects.toThrow(`${keys[0]} is damaged`)
  expect(held()).toEqual([])
  stored.set(keys[0], content)
  expect(readFileSync(await copies.pathOf(keys[0]))).toEqual(content)
})

test('a path holds for three hours whatever the size, and then the size holds', async () => {
  const { clock, keys, open, held } = machine()
  const [copies, other] = [await open(), await open()]
  const paths = await Promise.all(keys.map(copies.pathOf))
  await other.trim(clock.ms + 3 * HOUR_MS)
  expect(paths.map(existsSync)).toEqual([true, true, true])
  await other.trim(clock.ms + 4 * HOUR_MS)
  expect(held()).toHaveLength(2)
})

test('use alone removes the file that was used longest ago, and any unused for a week', async () => {
  const { clock, keys, open, held } = machine()
  const [a, b, c] = keys
  const copies = await open()
  const heldKeys = () => new Set(held().map((path) => `test/${path.slice(-64)}`))
  for (const key of [a, b, a, c]) {
    clock.ms += DAY_MS
    await copies.pathOf(key)
  }
  expect(heldKeys()).toEqual(new Set([a, c]))
  clock.ms += 7 * DAY_MS
  await copies.pathOf(c)
  expect(heldKeys()).toEqual(new Set([c]))
})
