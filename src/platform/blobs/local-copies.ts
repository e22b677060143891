import { link, mkdir, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { Readable } from 'node:stream'
import { type Clock, HOUR_MS } from '../clock.ts'
import { parseKey } from './blobs.ts'
import { ifMissing, keptFolderName, namesIn, sweepDrafts, withDraft } from './disk.ts'

const MAX_BYTES = 4 * 1024 ** 3
const MAX_AGE_HOURS = 7 * 24
/** A path that was handed out holds for this long, even if the copies then pass their size. */
const PROMISED_HOURS = 3
const BLOCK_BYTES = 4096

export interface LocalCopies {
  pathOf(key: string): Promise<string>
  forget(key: string): Promise<void>
  trim(nowMs: number): Promise<void>
}

export interface LocalCopiesOptions {
  parent: string
  clock: Clock
  download(key: string): Promise<Readable>
  maxBytes?: number
}

const hourOf = (ms: number): number => Math.floor(ms / HOUR_MS)

/** False if there is nothing to link. A name stands for its content, so one that another process made is as good. */
async function linkTo(existing: string, path: string): Promise<boolean> {
  try {
    await link(existing, path)
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return true
    return ifMissing(error as NodeJS.ErrnoException) ?? false
  }
}

/**
 * Downloaded files. Each is handed out as a hard link in the folder of the current hour, and only the folders of
 * earlier hours are trimmed. So processes share the copies with no lock, and none removes what another was just given.
 */
export async function openLocalCopies(options: LocalCopiesOptions): Promise<LocalCopies> {
  const { parent, clock, download, maxBytes = MAX_BYTES } = options
  const root = join(parent, await keptFolderName(parent))
  const pending = new Map<string, Promise<string>>()
  let trimmedHour: number | undefined
  let bytesSinceTrim = 0

  function pathIn(hour: number, key: string): string {
    const { area, hash } = parseKey(key)
    return join(root, String(hour), `${area}-${hash}`)
  }

  async function newestHoursFirst(): Promise<number[]> {
    return (await namesIn(root))
      .map(Number)
      .filter(Number.isInteger)
      .sort((a, b) => b - a)
  }

  async function handOut(key: string): Promise<string> {
    const path = pathIn(hourOf(clock.now()), key)
    if (await stat(path).catch(ifMissing)) return path
    await mkdir(dirname(path), { recursive: true, mode: 0o700 })
    for (const hour of await newestHoursFirst()) if (await linkTo(pathIn(hour, key), path)) return path
    // Started only once it is read, so that a draft that cannot be made leaves no connection open.
    async function* content(): AsyncIterable<Uint8Array> {
      yield* await download(key)
    }
    return withDraft(parent, content(), async (draft) => {
      if (draft.hash !== parseKey(key).hash) throw new Error(`The stored file ${key} is damaged: its SHA-256 differs`)
      const fresh = pathIn(hourOf(clock.now()), key)
      await mkdir(dirname(fresh), { recursive: true, mode: 0o700 })
      if (!(await linkTo(draft.path, fresh))) throw new Error(`The download of ${key} was removed from ${parent}`)
      bytesSinceTrim += draft.sizeBytes + BLOCK_BYTES
      return fresh
    })
  }

  /** Keeps the newest link of each file, and the files that were used last. */
  async function trim(nowMs: number): Promise<void> {
    trimmedHour = hourOf(nowMs)
    bytesSinceTrim = 0
    const seen = new Set<string>()
    let totalBytes = 0
    for (const hour of await newestHoursFirst()) {
      const folder = join(root, String(hour))
      const ageHours = hourOf(nowMs) - hour
      const isPromised = ageHours <= PROMISED_HOURS
      if (!isPromised && (ageHours > MAX_AGE_HOURS || totalBytes > maxBytes)) {
        await rm(folder, { recursive: true, force: true })
        continue
      }
      for (const name of await namesIn(folder)) {
        const path = join(folder, name)
        const isSpare = seen.has(name)
        seen.add(name)
        if (!isSpare) totalBytes += Math.max((await stat(path).catch(ifMissing))?.size ?? 0, BLOCK_BYTES)
        if (!isPromised && (isSpare || totalBytes > maxBytes)) await rm(path, { force: true })
      }
    }
    await sweepDrafts(parent, nowMs)
  }

  return {
    async pathOf(key) {
      const handing = pending.get(key) ?? handOut(key).finally(() => pending.delete(key))
      pending.set(key, handing)
      const path = await handing
      // The daily sweep runs on one machine only, so each process trims as it goes.
      if (trimmedHour !== hourOf(clock.now()) || bytesSinceTrim > maxBytes / 16) await trim(clock.now())
      return path
    },
    async forget(key) {
      for (const hour of await newestHoursFirst()) await rm(pathIn(hour, key), { force: true })
    },
    trim,
  }
}
