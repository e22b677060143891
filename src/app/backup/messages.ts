import type { Source } from './source.ts'

export interface BackupOrder extends Source {
  path: string
  nowMs: number
}

export interface Backup {
  path: string
  bytes: number
  files: number
  /** What the archive lacks. It restores all the same. */
  warnings: string[]
  /** Files were lost or damaged, so an earlier backup may hold their only good copy. */
  hasBadFiles: boolean
}

export type BackupAnswer = { made: Backup } | { error: string; isBusy: boolean }
