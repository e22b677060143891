import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Readable } from 'node:stream'
import { StartupError } from '../startup-error.ts'
import { type Blobs, parseKey } from './blobs.ts'
import { namesIn } from './disk.ts'
import { openFolderBlobs } from './folder-blobs.ts'

const AT_ONCE = 4

export interface FolderOfFiles extends Pick<Blobs, 'storeId' | 'read' | 'localPath'> {
  /** The folder with the random name. */
  root: string
  keys(): AsyncGenerator<string>
}

export interface CopiedFiles {
  count: number
  bytes: number
  /** The others were there already, and were only checked. */
  sent: number
}

/** The files under `parent`, for reading. Undefined if none was ever kept there. */
export async function openFolderOfFiles(parent: string): Promise<FolderOfFiles | undefined> {
  const nameFile = join(parent, 'folder-name')
  if (!existsSync(nameFile)) return undefined
  const root = join(parent, (await readFile(nameFile, 'utf8')).trim())
  const matching = async (pattern: RegExp, ...path: string[]): Promise<string[]> =>
    (await namesIn(join(root, ...path))).filter((name) => pattern.test(name))
  return {
    ...(await openFolderBlobs(parent)),
    root,
    async *keys() {
      for (const area of await matching(/^[a-z-]+$/)) {
        for (const start of await matching(/^[0-9a-f]{2}$/, area)) {
          for (const hash of await matching(/^[0-9a-f]{64}$/, area, start)) yield `${area}/${hash}`
        }
      }
    },
  }
}

/** Each file is read back from the target and compared with the SHA-256 in its name. A sound one is not sent again. */
export async function copyFiles(
  source: FolderOfFiles,
  target: Blobs,
  signal: AbortSignal,
  onProgress: (done: number, total: number) => void,
): Promise<CopiedFiles> {
  let total = 0
  for await (const _ of source.keys()) total++
  const copied: CopiedFiles = { count: 0, bytes: 0, sent: 0 }
  const failed = new AbortController()
  const stop = AbortSignal.any([signal, failed.signal])

  async function copy(key: string): Promise<void> {
    const { area, hash } = parseKey(key)
    let found = await measure(await target.read(key), stop)
    if (found?.hash !== hash) {
      const original = await measure(await source.read(key), stop)
      if (original && original.hash !== hash) {
        throw new StartupError(`${await source.localPath(key)} is damaged. Restore it from a backup, or remove it`)
      }
      const content = await source.read(key)
      // A running server has deleted it.
      if (!content) return
      await target.put(area, content).finally(() => content.destroy())
      found = await measure(await target.read(key), stop)
      if (found?.hash !== hash) throw new StartupError(`The copy of the file ${key} differs from the original`)
      copied.sent++
    }
    copied.count++
    copied.bytes += found.bytes
    onProgress(copied.count, Math.max(total, copied.count))
  }

  const keys = source.keys()
  async function work(): Promise<void> {
    for await (const key of keys) {
      stop.throwIfAborted()
      await copy(key)
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, () => work().catch((error) => failed.abort(error))))
  stop.throwIfAborted()
  return copied
}

async function measure(
  content: Readable | undefined,
  signal: AbortSignal,
): Promise<{ hash: string; bytes: number } | undefined> {
  if (!content) return undefined
  const hash = createHash('sha256')
  let bytes = 0
  for await (const chunk of content) {
    signal.throwIfAborted()
    hash.update(chunk)
    bytes += chunk.length
  }
  return { hash: hash.digest('hex'), bytes }
}
