import { createHash, randomUUID } from 'node:crypto'
import { mkdir, open, readdir, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { DAY_MS } from '../clock.ts'
import { orDiskFull, requireRoom } from '../disk-full.ts'
import { keptToken } from '../kept-token.ts'
import type { Content } from './blobs.ts'

const INCOMING = '.incoming'
/** Files leave this much of the disk to the database, so that people can still log in, submit and delete. */
export const RESERVED_BYTES = 64 * 1024 * 1024
const MEASURE_EVERY_BYTES = 1024 * 1024

export interface Draft {
  path: string
  /** SHA-256, in hex. */
  hash: string
  sizeBytes: number
}

/**
 * Files lie in a folder with a random name. Landlock does not hide whether a path exists, so a judged program could
 * otherwise confirm a guessed answer by looking for its hash.
 */
export async function keptFolderName(parent: string): Promise<string> {
  await makeFolder(parent)
  const name = keptToken(join(parent, 'folder-name'), 16)
  await syncFolder(parent)
  return name
}

/** Streams the content into a synced file under `parent`, which is removed after `use`. */
export async function withDraft<Result>(
  parent: string,
  content: Content,
  use: (draft: Draft) => Promise<Result>,
): Promise<Result> {
  await requireRoom(parent, RESERVED_BYTES)
  await makeFolder(join(parent, INCOMING))
  const path = join(parent, INCOMING, randomUUID())
  const hash = createHash('sha256')
  let sizeBytes = 0
  let measuredAtBytes = 0
  async function* measured(): AsyncIterable<Uint8Array> {
    for await (const chunk of content instanceof Uint8Array ? [content] : content) {
      if (sizeBytes + chunk.length - measuredAtBytes > MEASURE_EVERY_BYTES) {
        await requireRoom(parent, RESERVED_BYTES + chunk.length)
        measuredAtBytes = sizeBytes + chunk.length
      }
      hash.update(chunk)
      sizeBytes += chunk.length
      yield chunk
    }
  }
  const file = await open(path, 'wx', 0o600)
  try {
    await writeFile(file, measured())
    await file.sync()
    await file.close()
    return await use({ path, hash: hash.digest('hex'), sizeBytes })
  } catch (error) {
    throw orDiskFull(error)
  } finally {
    await file.close()
    await rm(path, { force: true })
  }
}

/** Removes the drafts that crashes left. */
export async function sweepDrafts(parent: string, nowMs: number): Promise<void> {
  for (const name of await namesIn(join(parent, INCOMING))) {
    const path = join(parent, INCOMING, name)
    const draft = await stat(path).catch(ifMissing)
    if (draft && draft.mtimeMs < nowMs - DAY_MS) await rm(path, { force: true })
  }
}

export async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(ifMissing)) ?? []
}

export function ifMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error
}

/** A new folder survives a power cut only once its parent is synced. */
export async function makeFolder(path: string): Promise<void> {
  const firstMade = await mkdir(path, { recursive: true, mode: 0o700 })
  if (firstMade === undefined) return
  for (let made = path; made.length >= firstMade.length; made = dirname(made)) await syncFolder(dirname(made))
}

export async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return
  const folder = await open(path)
  await folder.sync().finally(() => folder.close())
}
