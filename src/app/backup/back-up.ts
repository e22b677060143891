import { existsSync } from 'node:fs'
import { open, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { FORMAT } from '../../platform/backup/archive-format.ts'
import { BackupRunning, lockBackups } from '../../platform/backup/locks.ts'
import { giveToOwnerOf } from '../../platform/backup/owner.ts'
import { noteBackup } from '../../platform/backup/status.ts'
import { settleRestore } from '../../platform/backup/swap.ts'
import { type ArchiveWriter, writeArchive } from '../../platform/backup/write-archive.ts'
import { parseKey } from '../../platform/blobs/blobs.ts'
import { type FolderOfFiles, openFolderOfFiles } from '../../platform/blobs/copy-files.ts'
import { ifMissing, RESERVED_BYTES } from '../../platform/blobs/disk.ts'
import { storedPath } from '../../platform/blobs/folder-blobs.ts'
import { type HeldFiles, holdFiles } from '../../platform/blobs/held-files.ts'
import { orDiskFull, requireRoom } from '../../platform/disk-full.ts'
import { VERSION } from '../../platform/package.ts'
import { StartupError } from '../../platform/startup-error.ts'
import { MAX_MISSING } from '../moving-up/missing-files.ts'
import { checkDatabases, copyDatabase, databaseFiles, MAIN_FILE, warnOfFiles } from './databases.ts'
import { writeWhole } from './destination.ts'
import type { Backup, BackupOrder } from './messages.ts'
import { inspectSource } from './source.ts'

/** Twice the time for which a server buffers clicks. */
const CLICK_BUFFER_MS = 1500

interface Files {
  folder: FolderOfFiles
  held: HeldFiles
}

/** The held ones come last, so a file that is deleted during the walk is found in one place or the other. */
async function addFiles(archive: ArchiveWriter, { folder, held }: Files): Promise<{ count: number; bad: string[] }> {
  const result = { count: 0, bad: [] as string[] }
  async function add(key: string, path: string): Promise<void> {
    const file = await open(path).catch(ifMissing)
    if (!file) return
    const hash = await archive.addFile(`files/${key}`, file)
    result.count++
    if (hash !== parseKey(key).hash && result.bad.length < MAX_MISSING) result.bad.push(key)
  }
  for await (const key of folder.keys()) await add(key, storedPath(folder.root, key))
  for (const key of await held.keys()) await add(key, held.pathOf(key))
  if (!held.isIntact()) throw new StartupError('The backup took more than a day, and may lack files')
  return result
}

async function write(order: BackupOrder, files: Files | undefined, signal: AbortSignal): Promise<Backup> {
  const { dataDir, path } = order
  const { isServed, secret, bucket } = await inspectSource(order)
  const made: Backup = { path, bytes: 0, files: 0, warnings: [], hasBadFiles: false }
  if (!secret) made.warnings.push("The secret is not in the archive. Give the command the server's TOKIBA_SECRET")
  if (bucket) made.warnings.push(`The files are not in the archive. Copy the bucket ${bucket} too`)

  await writeWhole(dataDir, path, async (draft, work) => {
    if (isServed) await sleep(CLICK_BUFFER_MS, undefined, { signal })
    // Data of an older version may lack a database.
    const names = databaseFiles().filter((name) => existsSync(join(dataDir, name)))
    for (const name of names) {
      signal.throwIfAborted()
      // The destination may be the server's own disk, which a backup must not fill.
      await requireRoom(work, (await stat(join(dataDir, name))).size + RESERVED_BYTES)
      await copyDatabase(join(dataDir, name), join(work, name))
    }
    const copies = names.map((name) => join(work, name))
    const stores = files ? [files.folder, files.held] : []
    const ofFiles = await checkDatabases(copies, bucket ? undefined : stores, signal)

    const created_at = new Date(order.nowMs).toISOString()
    const header = { format: FORMAT, version: VERSION, created_at, bucket: bucket ?? null }
    await writeArchive(draft, header, signal, async (archive) => {
      if (secret) await archive.addText('secret', `${secret}\n`)
      for (const name of names) await archive.addFile(name, await open(join(work, name)))
      if (!files) return
      const { count, bad } = await addFiles(archive, files)
      made.files = count
      ofFiles.push(...warnOfFiles('Files were already damaged, and are copied as they are', bad))
    })
    made.warnings.push(...ofFiles)
    made.hasBadFiles = ofFiles.length > 0
    made.bytes = (await stat(draft)).size
  })
  return made
}

/** What an operator can mend becomes one line. */
export function explainFailure(thrown: unknown, signal: AbortSignal): Error {
  if (signal.aborted) return new StartupError('Interrupted')
  const error = orDiskFull(thrown) as NodeJS.ErrnoException
  return error !== thrown || error.syscall || /SQLITE/.test(error.code ?? '') ? new StartupError(error.message) : error
}

/** Its reads block, so a server runs it in a process of its own. It never migrates, and writes to no database. */
export async function backUp(order: BackupOrder, signal: AbortSignal): Promise<Backup> {
  const { dataDir, path, nowMs: atMs } = order
  await settleRestore(dataDir)
  if (!existsSync(join(dataDir, MAIN_FILE))) {
    throw new StartupError(`There is no ${join(dataDir, MAIN_FILE)}. Set TOKIBA_DATA_DIR to the server's data folder`)
  }
  let release: (() => void) | undefined
  let files: Files | undefined
  try {
    release = await lockBackups(dataDir)
    const folder = await openFolderOfFiles(join(dataDir, 'files'))
    // Before the databases are copied: whatever was deleted earlier, no row of the copy refers to.
    files = folder && { folder, held: await holdFiles(folder.root) }
    if (files) {
      await giveToOwnerOf(dataDir, files.folder.root)
      await giveToOwnerOf(dataDir, files.held.folder, { isTree: true })
    }
    const made = await write(order, files, signal)
    await noteBackup(dataDir, { last: { atMs, path, bytes: made.bytes, warnings: made.warnings } })
    return made
  } catch (thrown) {
    const error = explainFailure(thrown, signal)
    const isFailure = !signal.aborted && !(error instanceof BackupRunning)
    if (isFailure) await noteBackup(dataDir, { failure: { atMs, message: error.message } })
    throw error
  } finally {
    await files?.held.release()
    release?.()
  }
}
