import { open, stat } from 'node:fs/promises'
import { basename, resolve } from 'node:path'
import { readProblems } from './formats.ts'
import { listFolder, localContent } from './list-folder.ts'
import { listZip, openZip } from './list-zip.ts'
import type { OpenedPackage, PackagedProblem } from './packaged-problem.ts'
import { invalid } from './refusals.ts'
import { createScratch, type Scratch } from './scratch.ts'
import { buildTree, type Entry } from './tree.ts'
import { xmlRootOf } from './xml.ts'

export { PACKAGE_LIMITS } from './limits.ts'
export type {
  OpenedPackage,
  PackagedProblem,
  PackagedSolution,
  PackagedStatement,
  SolutionRule,
  Timing,
} from './packaged-problem.ts'

export interface OpenOptions {
  /** The uploaded file's name. It gives the slug, unless the zip has a folder for the problem. */
  name?: string
  /** Where to unpack, if not in the system's temporary folder. */
  scratchParent?: string
}

/**
 * Reads a folder, a zip or an FPS file from someone who is not trusted, and changes nothing in it. A `package_invalid` or
 * `package_unsupported` refusal names the file and the cause, and leaves nothing behind.
 */
export async function openPackage(path: string, options: OpenOptions = {}): Promise<OpenedPackage> {
  const name = options.name?.split(/[\\/]/).at(-1) || basename(resolve(path))
  const scratch = await createScratch(options.scratchParent)
  try {
    return { problems: await readSource(path, name, scratch), close: scratch.remove }
  } catch (error) {
    await scratch.remove()
    const { code, path: file } = error as NodeJS.ErrnoException
    throw code === 'EACCES' ? invalid(file ?? name, 'there is no permission to read it') : error
  }
}

async function readSource(path: string, name: string, scratch: Scratch): Promise<PackagedProblem[]> {
  const read = async (entries: Entry[]): Promise<PackagedProblem[]> =>
    readProblems(await buildTree(entries, name), name, scratch)

  const status = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' || error.code === 'ENOTDIR' ? invalid(path, 'there is no such file or folder') : error
  })
  if (status.isDirectory()) return read(await listFolder(path, name))
  const start = status.isFile() ? await readStart(path) : ''
  if (!start.startsWith('PK')) {
    if (!status.isFile() || (await xmlRootOf(path)) !== 'fps') {
      throw invalid(name, 'a package must be a folder, a zip or an FPS XML file')
    }
    return read([{ path: /\.(xml|fps)$/i.test(name) ? name : `${name}.xml`, content: localContent(path, status.size) }])
  }
  const zip = await openZip(path, name)
  try {
    return await read(await listZip(zip, name, scratch))
  } finally {
    zip.close()
  }
}

async function readStart(path: string): Promise<string> {
  const file = await open(path)
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(2))
    return buffer.toString('latin1', 0, bytesRead)
  } finally {
    await file.close()
  }
}
