import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { connectSqlite, isBusy, type SqliteConnection } from '../db/sqlite-connection.ts'
import { tryLock } from '../db/sqlite-lock.ts'
import { StartupError } from '../startup-error.ts'
import { giveToOwnerOf } from './owner.ts'

export class BackupRunning extends StartupError {}

async function take(dataDir: string, name: string, refusal: Error): Promise<() => void> {
  const release = tryLock(join(dataDir, name))
  if (!release) throw refusal
  await giveToOwnerOf(dataDir, join(dataDir, name))
  return release
}

/** One backup or restore at a time. Returns the function that lets go. */
export const lockBackups = (dataDir: string): Promise<() => void> =>
  take(dataDir, 'backup.lock', new BackupRunning(`Another backup or a restore is running on ${dataDir}`))

export const lockServerOut = (dataDir: string): Promise<() => void> =>
  take(dataDir, 'instance.lock', new StartupError(`Tokiba is running on ${dataDir}. Stop it first`))

/** Commands take no lock, and one that has the database open would go on writing to the replaced file. */
export function refuseIfOpen(path: string): void {
  if (!existsSync(path)) return
  let connection: SqliteConnection | undefined
  try {
    connection = connectSqlite(path)
    connection.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE')
  } catch (error) {
    // Any other error means that it is damaged, which is a reason to restore.
    if (isBusy(error)) throw new StartupError(`Another program has ${path} open. End it first`)
  } finally {
    connection?.close()
  }
}
