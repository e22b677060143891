import { existsSync } from 'node:fs'
import { statfs } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname } from 'node:path'
import type { Settings } from '../platform/config/settings.ts'
import type { Check } from './doctor-check.ts'

const MIB = 1024 ** 2
const GIB = 1024 ** 3
export const FEWEST_FILES = 1000

export type Disk = Record<'bsize' | 'blocks' | 'bavail' | 'files' | 'ffree', number>

/** The folder itself, or the one in which it would be made. */
export function nearestFolder(path: string): string {
  return existsSync(path) ? path : nearestFolder(dirname(path))
}

export function checkDisks({ dataDir }: Settings): Promise<Check[]> {
  return Promise.all([checkDisk('free disk', dataDir), checkDisk('free temp', tmpdir())])
}

async function checkDisk(name: string, path: string): Promise<Check> {
  try {
    const { status, detail } = assessDisk(await statfs(nearestFolder(path)))
    return { name, status, detail: `${path}: ${detail}` }
  } catch (error) {
    return { name, status: 'warning', detail: `unknown: ${(error as Error).message}` }
  }
}

/** Counts only what an ordinary user may write. A file system gives a total of 0 for what it does not limit. */
export function assessDisk({ bsize, blocks, bavail, files, ffree }: Disk): Omit<Check, 'name'> {
  if (blocks === 0) return { status: 'ok', detail: 'the file system reports no size' }
  const free = bavail * bsize
  const total = blocks * bsize
  const room = `${formatBytes(free)} free of ${formatBytes(total)}`
  if (files > 0 && ffree < FEWEST_FILES) {
    return { status: 'failed', detail: `${room}, but only ${ffree} more files fit. Delete some, or add inodes` }
  }
  if (free < 100 * MIB) return { status: 'failed', detail: `${room}. Writes are about to fail: free some space` }
  // A twentieth of a very large disk is still plenty.
  const isLow = free < Math.max(GIB, Math.min(total / 20, 20 * GIB))
  return isLow ? { status: 'warning', detail: `${room}. Free some space soon` } : { status: 'ok', detail: room }
}

function formatBytes(bytes: number): string {
  return bytes < GIB ? `${Math.floor(bytes / MIB)} MiB` : `${(bytes / GIB).toFixed(1)} GiB`
}
