import { createWriteStream, existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { Header } from '../../platform/backup/archive-format.ts'
import { damaged, readArchive } from '../../platform/backup/read-archive.ts'
import { openFolderOfFiles } from '../../platform/blobs/copy-files.ts'
import { keptFolderName, makeFolder, RESERVED_BYTES, syncFolder } from '../../platform/blobs/disk.ts'
import { storedPath } from '../../platform/blobs/folder-blobs.ts'
import { requireRoom } from '../../platform/disk-full.ts'
import { StartupError } from '../../platform/startup-error.ts'
import { checkDatabases, databaseFiles, MAIN_FILE } from './databases.ts'

export interface Unpacked {
  header: Header
  files: number
  warnings: string[]
}

const FILE_NAME = /^files\/([a-z-]{1,64}\/[0-9a-f]{64})$/

/** Makes a data folder of the empty `folder`, and checks it. No name in the archive is used unless it is a known one. */
export async function unpack(path: string, folder: string, signal: AbortSignal): Promise<Unpacked> {
  const root = join(folder, 'files', await keptFolderName(join(folder, 'files')))
  const expected = new Set(['secret', ...databaseFiles()])
  let files = 0
  const header = await readArchive(path, signal, async ({ name, bytes, content }) => {
    const key = FILE_NAME.exec(name)?.[1]
    if (!key && !expected.delete(name)) return false
    const target = key ? storedPath(root, key) : join(folder, name)
    // A file that was deleted during the backup may be in it twice.
    if (key && !existsSync(target)) files++
    await requireRoom(folder, bytes + RESERVED_BYTES)
    await makeFolder(dirname(target))
    await pipeline(content, createWriteStream(target, { mode: 0o600, flush: true }))
    await syncFolder(dirname(target))
    return true
  })
  if (expected.has(MAIN_FILE)) throw damaged(path, `it lacks ${MAIN_FILE}`)

  const databases = databaseFiles().flatMap((name) => (expected.has(name) ? [] : join(folder, name)))
  const store = header.bucket ? undefined : await openFolderOfFiles(join(folder, 'files'))
  const warnings = await checkDatabases(databases, store && [store], signal).catch((error) => {
    if (!(error instanceof StartupError)) throw error
    const cause = error.message
      .replace(join(folder, '/'), '')
      .replace(/\. (Restore a backup|Nothing was changed.*)$/, '')
    throw new StartupError(`${path} cannot be used: ${cause}`)
  })
  if (header.bucket) warnings.push(`The files are not in the archive. They were in the bucket ${header.bucket}`)
  return { header, files, warnings }
}
