import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** A private temporary folder. Its files are numbered, so no name from a package ever becomes a path. */
export interface Scratch {
  /** An unused path with the same extension as `name`. */
  newPath(name: string): string
  write(name: string, text: string): Promise<string>
  remove(): Promise<void>
}

export async function createScratch(parent: string = tmpdir()): Promise<Scratch> {
  const folder = await mkdtemp(join(parent, 'tokiba-package-'))
  let count = 0
  const newPath = (name: string): string => join(folder, `${++count}${/\.[\w+]{1,10}$/.exec(name)?.[0] ?? ''}`)
  return {
    newPath,
    write: async (name, text) => {
      const path = newPath(name)
      await writeFile(path, text)
      return path
    },
    remove: () => rm(folder, { recursive: true, force: true, maxRetries: 3 }),
  }
}
