import { createHash } from 'node:crypto'
import { createWriteStream } from 'node:fs'
import type { FileHandle } from 'node:fs/promises'
import { dirname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import tar from 'tar-stream'
import { RESERVED_BYTES } from '../blobs/disk.ts'
import { requireRoom } from '../disk-full.ts'
import { createSeal, HEADER_NAME, type Header, SEAL_NAME } from './archive-format.ts'

export interface ArchiveWriter {
  addText(name: string, text: string): Promise<void>
  /** Closes the file, and gives its SHA-256. */
  addFile(name: string, file: FileHandle): Promise<string>
}

/** The fastest. A backup shares the machine with the server. */
const GZIP_LEVEL = 1
const MEASURE_EVERY_BYTES = 4 * 1024 * 1024

/** Streams what `fill` adds, one entry at a time, into a new file that only its owner can read, and syncs it. */
export async function writeArchive(
  path: string,
  header: Header,
  signal: AbortSignal,
  fill: (archive: ArchiveWriter) => Promise<void>,
): Promise<void> {
  const pack = tar.pack()
  const seal = createSeal()
  let unmeasuredBytes = 0
  const mtime = new Date(header.created_at)
  const output = createWriteStream(path, { flags: 'wx', mode: 0o600, flush: true })
  const written = pipeline(pack, createGzip({ level: GZIP_LEVEL }), output, { signal })

  async function add(name: string, size: number, content: Iterable<Buffer> | AsyncIterable<Buffer>): Promise<string> {
    const hash = createHash('sha256')
    async function* hashed(): AsyncGenerator<Buffer> {
      for await (const chunk of content) {
        unmeasuredBytes += chunk.length
        if (unmeasuredBytes > MEASURE_EVERY_BYTES) {
          unmeasuredBytes = 0
          // It may be the server's own disk.
          await requireRoom(dirname(path), RESERVED_BYTES)
        }
        hash.update(chunk)
        yield chunk
      }
    }
    const entry = pack.entry({ name, size, mode: 0o600, mtime })
    await pipeline(hashed, entry)
    const sha256 = hash.digest('hex')
    if (name !== SEAL_NAME) seal.add(name, size, sha256)
    return sha256
  }

  const archive: ArchiveWriter = {
    addText: async (name, text) => void (await add(name, Buffer.byteLength(text), [Buffer.from(text)])),
    async addFile(name, file) {
      try {
        return await add(name, (await file.stat()).size, file.createReadStream())
      } finally {
        await file.close()
      }
    },
  }

  async function addAll(): Promise<void> {
    await archive.addText(HEADER_NAME, JSON.stringify(header))
    await fill(archive)
    await archive.addText(SEAL_NAME, seal.text())
    pack.finalize()
  }

  // Whichever side fails first has the cause. The other only sees its stream closed.
  await Promise.all([addAll(), written]).catch((error) => {
    pack.destroy()
    throw error
  })
}
