import { type FileHandle, open, unlink } from 'node:fs/promises'
import { join } from 'node:path'
import type { ByteSource, Input, Output } from './sandbox.ts'

const COPY_BYTES = 1024 * 1024

/**
 * The standard streams of a box: files without a name. A program can reopen one through /dev/stdin and the like, so
 * it must never be handed the test's own file, which it might then open for writing.
 */
export interface StreamFiles {
  input: FileHandle
  output: FileHandle
  error: FileHandle
}

export async function withStreamFiles<T>(folder: string, use: (files: StreamFiles) => Promise<T>): Promise<T> {
  const opened: FileHandle[] = []
  async function create(mode: number): Promise<FileHandle> {
    const path = join(folder, `stream-${crypto.randomUUID()}`)
    const file = await open(path, 'wx+', 0o600)
    opened.push(file)
    await unlink(path)
    await file.chmod(mode)
    return file
  }
  try {
    return await use({ input: await create(0o444), output: await create(0o666), error: await create(0o666) })
  } finally {
    await Promise.all(opened.map((file) => file.close()))
  }
}

/** Makes `target` a copy of `source`, or empty. */
export async function fillInput(target: FileHandle, source: Input | undefined): Promise<void> {
  if (source === undefined) return target.truncate(0)
  if (typeof source !== 'string') return copy(source, target)
  const file = await open(source)
  try {
    await copy({ ...fileSource(file), sizeBytes: (await file.stat()).size }, target)
  } finally {
    await file.close()
  }
}

async function copy(source: Output, target: FileHandle): Promise<void> {
  const buffer = Buffer.allocUnsafe(Math.min(source.sizeBytes, COPY_BYTES))
  for (let position = 0; position < source.sizeBytes; ) {
    const count = await source.read(buffer, position)
    if (count === 0) throw new Error('a file shrank while it was being read')
    position += (await target.write(buffer, 0, count, position)).bytesWritten
  }
  await target.truncate(source.sizeBytes)
}

export function fileSource(file: FileHandle): ByteSource {
  return { read: async (target, position) => (await file.read(target, 0, target.length, position)).bytesRead }
}
