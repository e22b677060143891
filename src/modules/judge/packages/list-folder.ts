import { lstat, opendir, realpath } from 'node:fs/promises'
import { dirname, join, relative, sep } from 'node:path'
import { PACKAGE_LIMITS } from './limits.ts'
import { invalid } from './refusals.ts'
import { type Content, type Entry, isLitter, tooDeep, tooManyEntries } from './tree.ts'

export function localContent(path: string, sizeBytes: number): Content {
  return { sizeBytes, localPath: async () => path }
}

export async function listFolder(root: string, packageName: string): Promise<Entry[]> {
  const entries: Entry[] = []
  let seen = 0

  const walk = async (folder: string, names: string[]): Promise<void> => {
    if (names.length > PACKAGE_LIMITS.folderDepth) throw tooDeep(names.join('/'))
    for await (const { name } of await opendir(folder)) {
      if (++seen > PACKAGE_LIMITS.entries) throw tooManyEntries(packageName)
      if (isLitter(name)) continue
      const local = join(folder, name)
      const path = [...names, name].join('/').normalize('NFC')
      const status = await lstat(local).catch((error: NodeJS.ErrnoException) => {
        throw invalid(path, name.includes('\ufffd') ? 'the name is not UTF-8' : `it cannot be read (${error.code})`)
      })
      if (status.isDirectory()) await walk(local, [...names, name])
      else if (status.isFile()) entries.push({ path, content: localContent(local, status.size) })
      else if (status.isSymbolicLink()) entries.push({ path, linkTarget: await linkTarget(local, path) })
      else throw invalid(path, 'it is neither a file, a folder nor a link')
    }
  }

  await walk(await realpath(root), [])
  return entries
}

async function linkTarget(local: string, path: string): Promise<string> {
  const target = await realpath(local).catch(() => {
    throw invalid(path, 'the link points to nothing in the package')
  })
  return relative(dirname(local), target).replaceAll(sep, '/').normalize('NFC')
}
