import { statfs } from 'node:fs/promises'
import { Outage } from './outage.ts'

/** Something could not be written for want of space. It passes once space is freed, with no restart. */
export class DiskFull extends Outage {}

/** The last is PostgreSQL's. */
const CODES: unknown[] = ['ENOSPC', 'EDQUOT', '53100']
/** An error from a worker thread keeps only its words. SQLite says "I/O error" of a quota, and of its log's index. */
const WORDS = /^(ENOSPC:|EDQUOT:|database or disk is full|disk I\/O error)/

/** A `DiskFull` if that is what the error or one of its causes means, and otherwise the error itself. */
export function orDiskFull(error: unknown): unknown {
  if (error instanceof Outage) return error
  for (let each = error, depth = 0; each instanceof Error && depth < 5; each = each.cause, depth++) {
    if (each instanceof DiskFull) return each
    if (CODES.includes((each as NodeJS.ErrnoException).code) || WORDS.test(each.message)) {
      return new DiskFull(`The disk is full: ${each.message}`)
    }
  }
  return error
}

export function isDiskFull(error: unknown): boolean {
  return orDiskFull(error) instanceof DiskFull
}

/** What an ordinary user may still write there. Infinite where the file system does not say. */
export async function freeBytes(folder: string): Promise<number> {
  const disk = await statfs(folder).catch(() => undefined)
  return disk?.blocks ? disk.bavail * disk.bsize : Number.POSITIVE_INFINITY
}

export async function requireRoom(folder: string, bytes: number): Promise<void> {
  if ((await freeBytes(folder)) >= bytes) return
  throw new DiskFull(`The disk is full: ${folder} has less than ${Math.ceil(bytes / 1024 ** 2)} MiB free`)
}
