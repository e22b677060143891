import { createReadStream, createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { utf16ByMark } from '../statements/index.ts'
import { invalid } from './refusals.ts'
import type { Scratch } from './scratch.ts'
import type { Content, PackageFile } from './tree.ts'

/** Gives the local path of a test's input or answer, as a program should see it. */
export type PrepareTestFile = (file: PackageFile) => Promise<string>

const CR = 0x0d
const LF = 0x0a
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what tells binary data from text
const BINARY = /[\x00-\x08\x0e-\x19\x1c-\x1f]/
const LFS_POINTER = 'version https://git-lfs.github.com/spec/'

/** Text gets LF line ends and loses its BOM, in a copy. Clean text and binary data are used as they are. */
export function testFilePreparer(scratch: Scratch): PrepareTestFile {
  const prepared = new Map<Content, string>()
  return async (file) => {
    const path = prepared.get(file.content) ?? (await prepare(file, scratch))
    prepared.set(file.content, path)
    return path
  }
}

async function prepare(file: PackageFile, scratch: Scratch): Promise<string> {
  const original = await file.content.localPath()
  const { head, hasCr, hasLf } = await survey(original)
  if (head.toString('latin1').startsWith(LFS_POINTER)) {
    throw invalid(file.path, 'this is a Git LFS pointer and not the data; run "git lfs pull" and pack it again')
  }
  const utf16 = utf16ByMark(head)
  const bomBytes = head.toString('hex', 0, 3) === 'efbbbf' ? 3 : 0
  if (!hasCr && !utf16 && bomBytes === 0) return original

  const bytes = (): AsyncIterable<Buffer> => {
    const stream = createReadStream(original, { start: bomBytes })
    return utf16 ? toUtf8(stream, utf16) : stream
  }
  if (await isBinary(bytes())) return original
  const copy = scratch.newPath(file.name)
  await pipeline(withLineFeeds(bytes(), hasLf), createWriteStream(copy))
  return copy
}

async function survey(path: string): Promise<{ head: Buffer; hasCr: boolean; hasLf: boolean }> {
  let head: Buffer | undefined
  let hasCr = false
  let hasLf = false
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    head ??= chunk.subarray(0, LFS_POINTER.length)
    hasCr ||= chunk.includes(CR)
    hasLf ||= chunk.includes(LF)
    if (hasCr && hasLf) break
  }
  return { head: head ?? Buffer.alloc(0), hasCr, hasLf }
}

async function isBinary(chunks: AsyncIterable<Buffer>): Promise<boolean> {
  try {
    for await (const chunk of chunks) if (BINARY.test(chunk.toString('latin1'))) return true
    return false
  } catch (error) {
    // It only began like UTF-16.
    if ((error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return true
    throw error
  }
}

async function* toUtf8(chunks: AsyncIterable<Buffer>, encoding: string): AsyncGenerator<Buffer> {
  const decoder = new TextDecoder(encoding, { fatal: true })
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }))
  yield Buffer.from(decoder.decode())
}

/** A CR with no LF after it is a line end only in a file that has no LF at all. */
async function* withLineFeeds(chunks: AsyncIterable<Buffer>, hasLf: boolean): AsyncGenerator<Buffer> {
  let heldCrs = 0
  for await (const chunk of chunks) {
    const output = Buffer.allocUnsafe(heldCrs + chunk.length)
    let length = 0
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at] ?? 0
      // Writing CRLF to a file in Windows' text mode gives CR CR LF.
      if (byte === CR && hasLf && heldCrs < 2) {
        heldCrs++
        continue
      }
      if (byte === LF) heldCrs = 0
      for (; heldCrs > 0; heldCrs--) output[length++] = CR
      output[length++] = byte === CR && !hasLf ? LF : byte
    }
    yield output.subarray(0, length)
  }
  yield Buffer.alloc(heldCrs, CR)
}
