import { resolve } from 'node:path'
import { z } from 'zod'
import { StartupError } from '../startup-error.ts'
import { wholeNumber } from './kinds.ts'

export const BackupVariables = z.object({
  TOKIBA_BACKUP_DIR: z.string().optional(),
  TOKIBA_BACKUP_HOURS: wholeNumber(1, 8760).optional(),
  TOKIBA_BACKUP_KEEP: wholeNumber(1, 10_000).optional(),
})

export interface BackupSchedule {
  folder: string
  everyHours: number
  keep: number
}

/** Settings that would make no backup are refused, since the operator would learn of that only when one is needed. */
export function toBackupSchedule(
  values: z.infer<typeof BackupVariables> & { TOKIBA_DATABASE_URL?: string | undefined },
): BackupSchedule | undefined {
  const { TOKIBA_BACKUP_DIR: folder, TOKIBA_BACKUP_HOURS: hours, TOKIBA_BACKUP_KEEP: keep } = values
  if (folder === undefined) {
    if (hours === undefined && keep === undefined) return undefined
    throw new StartupError('TOKIBA_BACKUP_HOURS and TOKIBA_BACKUP_KEEP need a folder in TOKIBA_BACKUP_DIR')
  }
  if (values.TOKIBA_DATABASE_URL !== undefined) {
    throw new StartupError('TOKIBA_BACKUP_DIR is for SQLite. Unset it, and use pg_dump as docs/backup.md describes')
  }
  return { folder: resolve(folder), everyHours: hours ?? 24, keep: keep ?? 7 }
}
