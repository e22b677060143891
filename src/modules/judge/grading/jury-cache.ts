import { readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { cachePath, writeCacheEntry } from '../sandbox/index.ts'

const MAX_CACHE_BYTES = 512 * 1024 * 1024
const ENTRY_NAME = /^jury-[0-9a-f]{24}$/

export type Files = Record<string, Uint8Array>

/** What `build` makes from `inputs`, which must name everything that it depends on. A failure is not kept. */
export type JuryCache = (inputs: unknown[], build: () => Promise<Files>) => Promise<Files>

/**
 * An entry is one file, which appears whole and is read whole. So any process may add or remove one at any time, and
 * no box is ever shown the folder.
 */
export function openJuryCache(folder: string, maxBytes = MAX_CACHE_BYTES): JuryCache {
  const turns = new Map<string, Promise<Files>>()

  async function loadOrBuild(path: string, build: () => Promise<Files>): Promise<Files> {
    const cached = await load(path)
    if (cached) return cached
    const files = await build()
    await writeCacheEntry(path, (draft) => writeFile(draft, serialize(files), { mode: 0o600 }))
    await removeLeastUsed(dirname(path), maxBytes)
    return files
  }

  return async (inputs, build) => {
    const path = cachePath(folder, 'jury', inputs)
    // They take turns rather than share a result, since the one that builds may be aborted.
    const start = (): Promise<Files> => loadOrBuild(path, build)
    const turn = turns.get(path)?.then(start, start) ?? start()
    turns.set(path, turn)
    try {
      return await turn
    } finally {
      if (turns.get(path) === turn) turns.delete(path)
    }
  }
}

async function load(path: string): Promise<Files | undefined> {
  try {
    const now = new Date()
    await utimes(path, now, now)
    return deserialize(await readFile(path))
  } catch {
    // Missing or damaged: it is built again.
    return undefined
  }
}

async function removeLeastUsed(folder: string, maxBytes: number): Promise<void> {
  const entries: { path: string; size: number; mtimeMs: number }[] = []
  for (const name of await readdir(folder)) {
    const path = join(folder, name)
    const status = ENTRY_NAME.test(name) && (await stat(path).catch(() => undefined))
    if (status) entries.push({ path, size: status.size, mtimeMs: status.mtimeMs })
  }
  let totalBytes = 0
  for (const { path, size } of entries.toSorted((a, b) => b.mtimeMs - a.mtimeMs)) {
    totalBytes += size
    if (totalBytes > maxBytes) await rm(path, { force: true })
  }
}
