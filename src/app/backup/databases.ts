import type { Blobs } from '../../platform/blobs/blobs.ts'
import { openSnapshots } from '../../platform/db/copy/snapshot.ts'
import { whenFree } from '../../platform/db/sqlite-connection.ts'
import { openChecked } from '../../platform/db/sqlite-database.ts'
import { migrationPlan } from '../../platform/platform.ts'
import { StartupError } from '../../platform/startup-error.ts'
import { schemasFor } from '../app.ts'
import { findMissingFiles, MAX_MISSING } from '../moving-up/missing-files.ts'

export const MAIN_FILE = 'tokiba.db'

/** The main one last: the others refer to its rows, so it must not be the older copy. */
export const databaseFiles = (): string[] =>
  [...migrationPlan(schemasFor([])).keys()].reverse().map((name) => `${name}.db`)

/** One read transaction, which holds up no writer. Free pages, and so deleted text, are left out. */
export async function copyDatabase(from: string, to: string): Promise<void> {
  const connection = await openChecked(from)
  try {
    await whenFree(() => connection.exec(`VACUUM INTO '${to.replaceAll("'", "''")}'`))
  } catch (error) {
    if (!/malformed/.test((error as Error).message)) throw error
    throw new StartupError(`${from} is damaged. Restore an earlier backup`)
  } finally {
    connection.close()
  }
}

export function warnOfFiles(what: string, keys: string[]): string[] {
  if (keys.length === 0) return []
  return [`${what} (${keys.length}${keys.length < MAX_MISSING ? '' : ' or more'}): ${keys.slice(0, 10).join(', ')}`]
}

/**
 * Throws if a database is damaged or needs a later version. Gives a warning if its rows refer to files that none of
 * `stores` has; without `stores` it does not look.
 */
export async function checkDatabases(
  paths: string[],
  stores: Pick<Blobs, 'read'>[] | undefined,
  signal: AbortSignal,
): Promise<string[]> {
  const snapshots = await openSnapshots(paths)
  try {
    if (snapshots.every(({ migrations }) => migrations.length === 0)) {
      throw new StartupError("The databases hold no data of Tokiba's")
    }
    const references = schemasFor([]).flatMap(({ fileReferences = [] }) => fileReferences)
    const missing = stores ? await findMissingFiles(snapshots, references, stores, signal) : []
    return warnOfFiles('Files that the data refers to were already lost', missing)
  } finally {
    for (const snapshot of snapshots) {
      snapshot.end()
      snapshot.close()
    }
  }
}
