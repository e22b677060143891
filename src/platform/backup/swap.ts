import { existsSync } from 'node:fs'
import { mkdir, readdir, rename, rm, rmdir } from 'node:fs/promises'
import { join } from 'node:path'
import { syncFolder } from '../blobs/disk.ts'
import { tryLock } from '../db/sqlite-lock.ts'
import { StartupError } from '../startup-error.ts'

/*
 * The data folder may be a mount point, so it cannot be replaced by one rename. Its members move one by one, and the
 * names of the folders under `restoring/` say how far that has come:
 *
 *   new            nothing has moved
 *   new, old       the old members are moving out, or back
 *   placing, old   all of them are out, and the new ones are moving in
 *   placing        done: renaming `old` was the commit
 */
export const RESTORING = 'restoring'

/** What a restore replaces. The locks, the cache and whatever the operator keeps there stay. */
export const isMember = (name: string): boolean =>
  /^(files|secret|(tokiba|clicks)\.db(-wal|-shm|-journal)?)$/.test(name)

const membersOf = async (folder: string): Promise<string[]> => (await readdir(folder)).filter(isMember)
const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true })

function foldersOf(dataDir: string): Record<'work' | 'fresh' | 'placing' | 'old', string> {
  const work = join(dataDir, RESTORING)
  return { work, fresh: join(work, 'new'), placing: join(work, 'placing'), old: join(work, 'old') }
}

async function moveMembers(from: string, to: string): Promise<number> {
  const names = await membersOf(from)
  for (const name of names) await rename(join(from, name), join(to, name))
  await syncFolder(to)
  await syncFolder(from)
  return names.length
}

/** Puts the old data back unless the restore was committed. It may itself be killed. The caller holds the lock. */
export async function rollBack(dataDir: string): Promise<void> {
  const { work, fresh, placing, old } = foldersOf(dataDir)
  if (existsSync(old)) {
    if (existsSync(placing)) {
      await moveMembers(dataDir, placing)
      await rename(placing, fresh)
      await syncFolder(work)
    }
    await moveMembers(old, dataDir)
    await rmdir(old)
  }
  await remove(work)
}

/**
 * Replaces the data with what `fill` puts in an empty folder, or changes nothing. Returns `keepAt` if there was old
 * data, which is then there. The caller holds the lock.
 */
export async function replaceData(
  dataDir: string,
  keepAt: string,
  fill: (folder: string) => Promise<void>,
): Promise<string | undefined> {
  const { work, fresh, placing, old } = foldersOf(dataDir)
  await rollBack(dataDir)
  try {
    await mkdir(fresh, { recursive: true, mode: 0o700 })
    await fill(fresh)
    await mkdir(old, { mode: 0o700 })
    await syncFolder(work)
    await syncFolder(dataDir)
    const hadData = (await moveMembers(dataDir, old)) > 0
    await rename(fresh, placing)
    await syncFolder(work)
    await moveMembers(placing, dataDir)
    await (hadData ? rename(old, keepAt) : rmdir(old))
    await syncFolder(dataDir)
    await syncFolder(work)
    return hadData ? keepAt : undefined
  } finally {
    await rollBack(dataDir)
  }
}

/** Whatever opens the data folder calls this first, so that nothing sees it half replaced. */
export async function settleRestore(dataDir: string): Promise<void> {
  if (!existsSync(join(dataDir, RESTORING))) return
  const release = tryLock(join(dataDir, 'instance.lock'))
  if (!release) throw new StartupError(`A restore is running on ${dataDir}. Wait for it to end`)
  await rollBack(dataDir).finally(release)
}
