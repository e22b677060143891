import { readdir, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'

const SCHEDULED_NAME = /^tokiba-auto-\d{8}T\d{6}\.\d{3}Z\.tar\.gz$/

/** A time that sorts as text, and that every file system takes in a name. */
export const stampOf = (nowMs: number): string => new Date(nowMs).toISOString().replace(/[-:]/g, '')

export const scheduledPath = (folder: string, nowMs: number): string =>
  join(folder, `tokiba-auto-${stampOf(nowMs)}.tar.gz`)

/** Touches only scheduled backups, and never the one just made, even if the clock was set back. */
export async function pruneBackups(justMade: string, keep: number): Promise<void> {
  const folder = dirname(justMade)
  const others = (await readdir(folder)).filter((name) => SCHEDULED_NAME.test(name) && name !== basename(justMade))
  for (const name of others
    .sort()
    .reverse()
    .slice(keep - 1))
    await rm(join(folder, name), { force: true })
}
