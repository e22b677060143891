import { randomUUID } from 'node:crypto'
import { readFile, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { HOUR_MS } from '../clock.ts'
import type { BackupSchedule } from '../config/backup-settings.ts'
import type { Settings } from '../config/settings.ts'
import { giveToOwnerOf } from './owner.ts'

const Notes = z.object({
  last: z.object({ atMs: z.number(), path: z.string(), bytes: z.number(), warnings: z.array(z.string()) }).optional(),
  /** Present only if no backup has succeeded since. */
  failure: z.object({ atMs: z.number(), message: z.string() }).optional(),
})
type Notes = z.infer<typeof Notes>

export interface BackupStatus extends Notes {
  /** `external`: on PostgreSQL, where Tokiba makes none. `late`: the schedule has missed a whole period. */
  state: 'external' | 'never' | 'ok' | 'incomplete' | 'late' | 'failed'
  schedule: BackupSchedule | undefined
}

/** A file and not a table: a damaged database fails a backup, and a restore must not bring an old record back. */
const pathIn = (dataDir: string): string => join(dataDir, 'last-backup.json')

async function readNotes(dataDir: string): Promise<Notes> {
  try {
    return Notes.parse(JSON.parse(await readFile(pathIn(dataDir), 'utf8')))
  } catch {
    return {}
  }
}

/** Of scheduled backups and the command's alike. It never throws. */
export async function readBackupStatus(settings: Settings, nowMs: number): Promise<BackupStatus> {
  const schedule = settings.backup
  if (settings.databaseUrl !== undefined) return { state: 'external', schedule }
  const notes = await readNotes(settings.dataDir)
  function stateOf({ last, failure }: Notes): BackupStatus['state'] {
    if (failure) return 'failed'
    if (!last) return 'never'
    if (schedule && nowMs - last.atMs > 2 * schedule.everyHours * HOUR_MS) return 'late'
    return last.warnings.length > 0 ? 'incomplete' : 'ok'
  }
  return { ...notes, state: stateOf(notes), schedule }
}

/** A data folder that is full or missing changes nothing about the outcome, so this never throws. */
export async function noteBackup(dataDir: string, outcome: Notes): Promise<void> {
  const draft = `${pathIn(dataDir)}.${randomUUID()}`
  try {
    const notes: Notes = { last: (await readNotes(dataDir)).last, ...outcome }
    await writeFile(draft, JSON.stringify(notes), { mode: 0o600, flush: true })
    await giveToOwnerOf(dataDir, draft)
    await rename(draft, pathIn(dataDir))
  } catch {
    await rm(draft, { force: true }).catch(() => {})
  }
}
