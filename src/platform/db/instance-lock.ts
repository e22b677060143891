import { dirname } from 'node:path'
import type { Logger } from '../telemetry/logger.ts'
import type { DatabaseLocation } from './database.ts'
import { lockDataFolder } from './sqlite-lock.ts'

export interface InstanceLock {
  /** Aborted when another process took the lock while this one was cut off from the database. It must then stop. */
  lost: AbortSignal
  release(): Promise<void>
}

/**
 * Without Redis, processes cannot tell each other what changed, so only one may serve. Those that have Redis share the
 * lock. It ends with the process.
 */
export async function takeInstanceLock(
  location: DatabaseLocation,
  isShared: boolean,
  log: Logger,
): Promise<InstanceLock> {
  if (location.engine === 'postgres') {
    return (await import('./postgres-lock.ts')).lockPostgres(location.url, isShared, log)
  }
  const release = lockDataFolder(dirname(location.path))
  return { lost: new AbortController().signal, release: async () => release() }
}
