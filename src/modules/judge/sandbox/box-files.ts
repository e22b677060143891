import { constants } from 'node:fs'
import { chmod, type FileHandle, mkdir, open, readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { type Box, type BoxSpec, SandboxError } from './sandbox.ts'
import { fileSource, fillInput } from './stream-files.ts'

export interface BoxFiles extends Pick<Box, 'fill' | 'read' | 'readScratch'> {
  /** All that a run may write to. */
  paths: string[]
  emptyScratch(): Promise<void>
}

/** Refuses a name that could lead out of a workspace. */
export function pathIn(folder: string, name: string): string {
  if (name.includes('\0') || name.split('/').some((part) => ['', '.', '..'].includes(part))) {
    throw new SandboxError(`${JSON.stringify(name)} cannot be the name of a file`)
  }
  return join(folder, name)
}

/** Each is made anew, so none can be a link that a compiler has left. They are removed afterwards. */
export async function withBoxFiles<T>(folder: string, spec: BoxSpec, use: (files: BoxFiles) => Promise<T>): Promise<T> {
  const handles = new Map<string, FileHandle>()
  const paths: string[] = []
  const scratch = spec.scratch === undefined ? undefined : pathIn(folder, spec.scratch)

  function handleOf(name: string): FileHandle {
    const handle = handles.get(name)
    if (!handle) throw new SandboxError(`the box has no file ${name}`)
    return handle
  }

  try {
    for (const name of spec.files ?? []) {
      const path = pathIn(folder, name)
      handles.set(name, await open(path, 'wx+'))
      paths.push(path)
      await handleOf(name).chmod(0o666)
    }
    if (scratch) {
      await mkdir(scratch)
      paths.push(scratch)
      await chmod(scratch, 0o777)
    }
    return await use({
      paths,
      async fill(name, source) {
        await fillInput(handleOf(name), source)
        // A run can change a file's times by using it, which would be a message to the next run.
        await handleOf(name).utimes(0, 0)
      },
      read: async (name) => ({ ...fileSource(handleOf(name)), sizeBytes: (await handleOf(name).stat()).size }),
      readScratch: async (name, maxBytes) => (scratch ? readStart(pathIn(scratch, name), maxBytes) : undefined),
      async emptyScratch() {
        if (scratch) for (const name of await readdir(scratch)) await rm(join(scratch, name), { recursive: true })
      },
    })
  } finally {
    await Promise.all([...handles.values()].map((handle) => handle.close()))
    await Promise.all(paths.map((path) => rm(path, { recursive: true, force: true })))
  }
}

async function readStart(path: string, maxBytes: number): Promise<string | undefined> {
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW).catch((error) => {
    if (error.code !== 'ENOENT') throw error
  })
  if (!file) return undefined
  const { buffer, bytesRead } = await file.read(Buffer.alloc(maxBytes)).finally(() => file.close())
  return new TextDecoder().decode(buffer.subarray(0, bytesRead), { stream: true }).replaceAll('\0', '\uFFFD')
}
