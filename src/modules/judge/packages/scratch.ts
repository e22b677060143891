import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { makePrivateFolder, removeTempFolder } from '../../../platform/temp-folders.ts'

/** A private temporary folder. Its files are numbered, so no name from a package ever becomes a path. */
export interface Scratch {
  /** An unused path with the same extension as `name`. */
  newPath(name: string): string
  write(name: string, text: string): Promise<string>
  /** How many paths it has given out. */
  fileCount(): number
  remove(): Promise<void>
}

export async function createScratch(parent?: string): Promise<Scratch> {
  const folder = await makePrivateFolder(parent)
  let count = 0
  const newPath = (name: string): string => join(folder, `${++count}${/\.[\w+]{1,10}$/.exec(name)?.[0] ?? ''}`)
  return {
    newPath,
    write: async (name, text) => {
      const path = newPath(name)
      await writeFile(path, text)
      return path
    },
    fileCount: () => count,
    remove: () => removeTempFolder(folder),
  }
}
