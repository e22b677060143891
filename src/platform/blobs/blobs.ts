import { createHash, randomUUID } from 'node:crypto'
import { createWriteStream } from 'node:fs'
import { access, mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { DAY_MS } from '../clock.ts'
import { keptToken } from '../kept-token.ts'

export interface StoredBlob {
  /** `AREA/SHA-256`. Equal content in one area has one key, so delete a key only when nothing refers to it. */
  key: string
  sizeBytes: number
}

/** Files that never change once stored. */
export interface Blobs {
  /** Streams the content in, and resolves once it is durable. `area` is its owner, such as `judge`. */
  put(area: string, content: Uint8Array | AsyncIterable<Uint8Array>): Promise<StoredBlob>
  /** Undefined when there is no such file. */
  read(key: string): Promise<Readable | undefined>
  /** A file on this machine with that content, to read and not to change. Throws when there is none. */
  localPath(key: string): Promise<string>
  delete(key: string): Promise<void>
  /** Removes what interrupted uploads left behind. */
  sweep(nowMs: number): Promise<void>
}

/**
 * Files lie in a folder with a random name. Landlock does not hide whether a path exists, so a judged program could
 * otherwise confirm a guessed answer by looking for its hash.
 */
export async function openFolderBlobs(parent: string): Promise<Blobs> {
  await makeFolder(parent)
  const root = join(parent, keptToken(join(parent, 'folder-name'), 16))
  await syncFolder(parent)
  const incoming = join(parent, '.incoming')

  function pathOf(key: string): string {
    const [, area, hash] = /^([a-z-]+)\/([0-9a-f]{64})$/.exec(key) ?? []
    if (!area || !hash) throw new Error(`Not a file key: ${JSON.stringify(key)}`)
    return join(root, area, hash.slice(0, 2), hash)
  }

  return {
    async put(area, content) {
      await makeFolder(incoming)
      const draft = join(incoming, randomUUID())
      const hash = createHash('sha256')
      let sizeBytes = 0
      async function* measured(): AsyncIterable<Uint8Array> {
        for await (const chunk of content instanceof Uint8Array ? [content] : content) {
          hash.update(chunk)
          sizeBytes += chunk.length
          yield chunk
        }
      }
      try {
        await pipeline(measured, createWriteStream(draft, { mode: 0o600, flush: true }))
        const key = `${area}/${hash.digest('hex')}`
        const path = pathOf(key)
        await makeFolder(dirname(path))
        await rename(draft, path)
        await syncFolder(dirname(path))
        return { key, sizeBytes }
      } finally {
        await rm(draft, { force: true })
      }
    },
    read: async (key) => (await open(pathOf(key)).catch(ifMissing))?.createReadStream(),
    async localPath(key) {
      await access(pathOf(key))
      return pathOf(key)
    },
    delete: async (key) => rm(pathOf(key), { force: true }),
    async sweep(nowMs) {
      for (const name of (await readdir(incoming).catch(ifMissing)) ?? []) {
        const draft = await stat(join(incoming, name)).catch(ifMissing)
        if (draft && draft.mtimeMs < nowMs - DAY_MS) await rm(join(incoming, name), { force: true })
      }
    },
  }
}

function ifMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error
}

/** A new folder survives a power cut only once its parent is synced. */
async function makeFolder(path: string): Promise<void> {
  const firstMade = await mkdir(path, { recursive: true, mode: 0o700 })
  if (firstMade === undefined) return
  for (let made = path; made.length >= firstMade.length; made = dirname(made)) await syncFolder(dirname(made))
}

async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return
  const folder = await open(path)
  await folder.sync().finally(() => folder.close())
}
