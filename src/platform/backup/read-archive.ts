import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { pipeline, Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { createGunzip } from 'node:zlib'
import compareVersions from 'semver/functions/compare.js'
import tar from 'tar-stream'
import { VERSION } from '../package.ts'
import { StartupError } from '../startup-error.ts'
import { createSeal, FORMAT, HEADER_NAME, Header, SEAL_NAME } from './archive-format.ts'

export interface ArchiveEntry {
  name: string
  bytes: number
  content: AsyncIterable<Buffer>
}

interface RawEntry extends ArchiveEntry {
  isFile: boolean
}

const MAX_NOTE_BYTES = 64 * 1024

export const damaged = (path: string, why: string): StartupError => new StartupError(`${path} is damaged: ${why}`)
const foreign = (path: string): StartupError =>
  new StartupError(`${path} is not a backup. Give the file as \`tokiba backup\` wrote it, not unpacked or packed again`)

/** What the file system says is passed on. All else comes from gzip or tar, and means damage. */
async function* entriesOf(path: string): AsyncGenerator<RawEntry> {
  const extract = tar.extract()
  let cause: NodeJS.ErrnoException | undefined
  let hasBegun = false
  const gunzip = createGunzip().on('error', (error) => (cause ??= error))
  const file = createReadStream(path).on('error', (error) => (cause ??= error))
  extract.on('error', (error) => (cause ??= error))
  pipeline(file, gunzip, extract, () => {})

  function explain(error: NodeJS.ErrnoException): StartupError {
    const { syscall, message, code } = cause ?? error
    if (syscall) return new StartupError(`Cannot read ${path}: ${message}`)
    if (!hasBegun && (!code || /header check/.test(message) || file.bytesRead === 0)) return foreign(path)
    return damaged(path, /unexpected end/i.test(message) ? 'it is cut short' : message)
  }

  async function* contentOf(entry: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    try {
      yield* entry
    } catch (error) {
      throw explain(error as Error)
    }
  }

  try {
    for await (const entry of extract) {
      hasBegun = true
      entry.on('error', () => {})
      const { name, size = 0, type } = entry.header
      yield { name, bytes: size, isFile: type === 'file', content: contentOf(entry) }
    }
  } catch (error) {
    throw explain(error as Error)
  } finally {
    file.destroy()
  }
}

function parseHeader(path: string, json: string): Header {
  let value: Partial<Header> | null = null
  try {
    value = JSON.parse(json)
  } catch {}
  if (Number(value?.format) > FORMAT) throw new StartupError(`${path} was made by a later Tokiba. Upgrade first`)
  const { data } = Header.safeParse(value)
  if (!data) throw damaged(path, 'its header cannot be read')
  return data
}

/** Whether it begins as a backup does. */
export async function looksLikeBackup(path: string): Promise<boolean> {
  try {
    for await (const { name } of entriesOf(path)) return name === HEADER_NAME
  } catch {}
  return false
}

/**
 * Hands each entry to `take`, which reads it to its end, or returns false for one that does not belong in a backup.
 * Nothing that was taken is sound until this resolves.
 */
export async function readArchive(
  path: string,
  signal: AbortSignal,
  take: (entry: ArchiveEntry) => Promise<boolean>,
): Promise<Header> {
  const seal = createSeal()
  let header: Header | undefined
  let isSealed = false
  for await (const { name, bytes, isFile, content } of entriesOf(path)) {
    const hash = createHash('sha256')
    async function* hashed(): AsyncGenerator<Buffer> {
      for await (const chunk of content) {
        signal.throwIfAborted()
        hash.update(chunk)
        yield chunk
      }
    }
    const isNote = isFile && bytes <= MAX_NOTE_BYTES
    if (!header) {
      if (name !== HEADER_NAME || !isNote) throw foreign(path)
      header = parseHeader(path, await text(Readable.from(hashed())))
    } else if (name === SEAL_NAME && isNote && !isSealed) {
      if ((await text(Readable.from(hashed()))) !== seal.text()) throw damaged(path, 'its checksum does not match')
      isSealed = true
      continue
    } else if (isSealed || !isFile || !(await take({ name, bytes, content: hashed() }))) {
      const isLater = compareVersions(header.version, VERSION) > 0
      if (isLater) throw new StartupError(`${path} needs Tokiba ${header.version}, and this is ${VERSION}`)
      throw damaged(path, `${JSON.stringify(name.slice(0, 200))} does not belong in it`)
    }
    seal.add(name, bytes, hash.digest('hex'))
  }
  if (!header) throw foreign(path)
  if (!isSealed) throw damaged(path, 'it is cut short')
  return header
}
