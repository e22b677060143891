import { join } from 'node:path'
import { StartupError } from '../startup-error.ts'
import { connectSqlite, isBusy, type SqliteConnection } from './sqlite-connection.ts'

/** A collected connection would give its lock up. */
const held = new Set<SqliteConnection>()

/**
 * Lets one process at a time do background work on a data folder, and returns the function that releases it. The lock
 * ends with the process. Never read or delete its file: either would let a second server in.
 */
export function lockDataFolder(dataDir: string): () => void {
  const release = tryLock(join(dataDir, 'instance.lock'))
  if (release) return release
  throw new StartupError(`Another Tokiba is running on ${dataDir}. On SQLite, only one serve or worker can run`)
}

/** Undefined if another holds it. */
export function tryLock(path: string): (() => void) | undefined {
  const connection = connectSqlite(path)
  try {
    connection.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
  } catch (error) {
    connection.close()
    if (!isBusy(error)) throw error
    return undefined
  }
  held.add(connection)
  return () => {
    if (held.delete(connection)) connection.close()
  }
}
