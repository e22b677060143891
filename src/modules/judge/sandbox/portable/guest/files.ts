import { Buffer, copyOf } from './buffer.ts'
import { errorWithCode, host } from './host.ts'

const CHUNK_BYTES = 64 * 1024
/** The first writes go out at once, so that a program that is stopped still shows what it printed to debug. */
const EAGER_WRITES = 100
const LINE_FEED = 10

const NAMES = ['/dev/stdin', '/dev/stdout', '/dev/stderr', ...host('fileNames')]

export interface OpenFile {
  index: number
  position: number
}

const descriptors: OpenFile[] = [0, 1, 2].map((index) => ({ index, position: 0 }))
let pending = { index: 1, text: '' }
let writeCount = 0

export function findFile(path: unknown): number {
  const name = String(path).replace(/^\.\//, '')
  return NAMES.indexOf(name.replace(/^\/(dev|proc\/self)\/fd\/([012])$/, (_, __, fd) => NAMES[fd] ?? ''))
}

export function open(path: unknown, flags = 'r'): number {
  const index = findFile(path)
  if (index < 0) throw errorWithCode('ENOENT', `ENOENT: no such file or directory, open '${path}'`)
  flush()
  if (String(flags).startsWith('w')) host('empty', index)
  return descriptors.push({ index, position: 0 }) - 1
}

/** Opens a path, or looks up a descriptor. */
export function fileOf(target: unknown, flags?: string): OpenFile {
  const file = descriptors[typeof target === 'number' ? target : open(target, flags)]
  if (!file) throw errorWithCode('EBADF', 'EBADF: bad file descriptor')
  return file
}

export function readBytes(file: OpenFile, length = host('size', file.index)): Buffer {
  const bytes = Buffer.from(host('read', file.index, file.position, length))
  file.position += bytes.length
  return bytes
}

/** Ends with a line or with the file, so that no character is split. It is empty at the end. */
export function readChunk(file: OpenFile): Buffer {
  for (let length = CHUNK_BYTES; ; length *= 2) {
    const bytes = readBytes(file, length)
    if (bytes.length < length) return bytes
    const kept = bytes.lastIndexOf(LINE_FEED) + 1
    file.position -= length - kept
    if (kept > 0) return bytes.subarray(0, kept) as Buffer
  }
}

export function write(index: number, data: string | Uint8Array): void {
  if (typeof data !== 'string' && !(data instanceof Uint8Array)) {
    const error = new TypeError(`The data must be a string, a Buffer or a Uint8Array. Received type ${typeof data}`)
    throw Object.assign(error, { code: 'ERR_INVALID_ARG_TYPE' })
  }
  if (typeof data !== 'string' || index !== pending.index) flush(index)
  if (typeof data !== 'string') host('write', index, copyOf(data))
  else pending.text += data
  if (++writeCount <= EAGER_WRITES || pending.text.length >= CHUNK_BYTES) flush(index)
}

export function flush(nextIndex = 1): void {
  const { index, text } = pending
  pending = { index: nextIndex, text: '' }
  for (let from = 0, to = 0; from < text.length; from = to) {
    to = from + CHUNK_BYTES
    // A surrogate pair stays whole.
    if ((text.codePointAt(to - 1) ?? 0) > 0xffff) to++
    host('write', index, text.slice(from, to))
  }
}
