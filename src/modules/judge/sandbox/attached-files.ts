import { constants } from 'node:fs'
import { chmod, copyFile, link, mkdir, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'

const READ_ONLY = 0o444

/** The originals may lie where the user of a run cannot go. Modes are set whatever the umask. */
export async function attachFiles(folder: string, files: Record<string, string>): Promise<string> {
  await makeFolder(folder, folder)
  for (const [name, original] of Object.entries(files)) {
    const path = join(folder, name)
    await makeFolder(dirname(path), folder)
    if (await linkIfReadOnly(original, path)) continue
    await copyFile(original, path, constants.COPYFILE_FICLONE)
    await chmod(path, READ_ONLY)
  }
  return folder
}

async function makeFolder(path: string, top: string): Promise<void> {
  await mkdir(path, { recursive: true })
  for (let each = path; each.startsWith(top); each = dirname(each)) await chmod(each, 0o755)
}

/** A link costs nothing, but shares the original's mode and needs the same file system. */
async function linkIfReadOnly(original: string, path: string): Promise<boolean> {
  if (((await stat(original)).mode & 0o777) !== READ_ONLY) return false
  return link(original, path).then(
    () => true,
    () => false,
  )
}
