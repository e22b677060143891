import { join } from 'node:path'
import type { Clock } from '../../platform/clock.ts'
import { openDatabase } from '../../platform/db/open.ts'
import { recordWithoutApp } from '../bare-audit.ts'
import { MAIN_FILE } from './databases.ts'

/** Puts a finished backup on the audit log. A failure is only a warning: a full disk is a good reason to back up. */
export async function recordBackup(dataDir: string, path: string, clock: Clock): Promise<string[]> {
  try {
    const db = await openDatabase({ engine: 'sqlite', path: join(dataDir, MAIN_FILE) }, () => {})
    await db.transaction((tx) => recordWithoutApp(tx, clock, 'site.make_backup', path)).finally(() => db.close())
    return []
  } catch (error) {
    return [`The backup may be missing from the audit log: ${(error as Error).message}`]
  }
}
