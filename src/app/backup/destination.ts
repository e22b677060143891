import { createHash } from 'node:crypto'
import { mkdir, realpath, rename, rm, stat } from 'node:fs/promises'
import { hostname } from 'node:os'
import { basename, dirname, join, relative, sep } from 'node:path'
import { looksLikeBackup } from '../../platform/backup/read-archive.ts'
import { isMember, RESTORING } from '../../platform/backup/swap.ts'
import { ifMissing, makeFolder, syncFolder } from '../../platform/blobs/disk.ts'
import { StartupError } from '../../platform/startup-error.ts'

/** Only an earlier backup or an empty file is replaced, so that a slip of the hand destroys nothing else. */
async function checkDestination(dataDir: string, path: string): Promise<void> {
  const real = join(await realpath(dirname(path)).catch(() => dirname(path)), basename(path))
  const [first = ''] = relative(await realpath(dataDir), real).split(sep)
  if (isMember(first) || [RESTORING, 'instance.lock', 'backup.lock', 'last-backup.json'].includes(first)) {
    throw new StartupError(`${path} is part of the data itself. Choose another place`)
  }
  const found = await stat(path).catch(ifMissing)
  if (found?.isDirectory()) throw new StartupError(`${path} is a folder. Name a file, such as tokiba.tar.gz in it`)
  if (found && !(found.isFile() && (found.size === 0 || (await looksLikeBackup(path))))) {
    throw new StartupError(`${path} exists and is not a backup. Choose another name`)
  }
}

/**
 * `write` makes the archive in a private folder beside `path`, and it gets its name only once it is whole. The caller
 * holds the lock, so whatever is in that folder was left by a kill.
 */
export async function writeWhole(
  dataDir: string,
  path: string,
  write: (draft: string, workFolder: string) => Promise<void>,
): Promise<void> {
  await checkDestination(dataDir, path)
  const source = createHash('sha256').update(`${hostname()} ${dataDir}`).digest('hex').slice(0, 12)
  const work = join(dirname(path), `.tokiba-unfinished-${source}`)
  const clear = (): Promise<void> => rm(work, { recursive: true, force: true, maxRetries: 3 })
  await makeFolder(dirname(path))
  await clear()
  await mkdir(work, { mode: 0o700 })
  try {
    await write(join(work, 'archive'), work)
    await rename(join(work, 'archive'), path)
    await syncFolder(dirname(path))
  } finally {
    await clear()
  }
}
