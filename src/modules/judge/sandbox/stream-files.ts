import { type FileHandle, open, unlink } from 'node:fs/promises'
import { join } from 'node:path'
import type { ByteSource } from './sandbox.ts'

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

/** Makes `target` a copy of the file at `sourcePath`, or empty. */
export async function fillInput(target: FileHandle, sourcePath: string | undefined): Promise<void> {
  if (sourcePath === undefined) return target.truncate(0)
  const source = await open(sourcePath)
  try {
    const { size } = await source.stat()
    const buffer = Buffer.allocUnsafe(Math.min(size, COPY_BYTES))
    for (let position = 0; position < size; ) {
      const { bytesRead } = await source.read(buffer, 0, buffer.length, position)
      if (bytesRead === 0) throw new Error(`${sourcePath} shrank while it was being read`)
      position += (await target.write(buffer, 0, bytesRead, position)).bytesWritten
    }
    await target.truncate(size)
  } finally {
    await source.close()
  }
}

export function fileSource(file: FileHandle): ByteSource {
  return { read: async (target, position) => (await file.read(target, 0, target.length, position)).bytesRead }
}
