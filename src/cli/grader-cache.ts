import { mkdir, realpath, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, isAbsolute, join } from 'node:path'
import type { Settings } from '../platform/config/settings.ts'
import { cacheFolder } from '../platform/platform.ts'
import { withPrivateFolder } from '../platform/temp-folders.ts'

const WRITABLE_BY_OTHERS = 0o022
const STICKY = 0o1000

/**
 * Runs `work` with a folder for the grader's cache, and makes no data folder. The cache holds programs that run
 * unconfined, so it must be one that no other user can change. The default `./data` is never used: inside a problem
 * package, that is the package's own folder of tests.
 */
export async function withGraderCache<Result>(
  settings: Settings,
  work: (cacheDir: string) => Promise<Result>,
): Promise<Result> {
  const hasDataFolder = Boolean(process.env.TOKIBA_DATA_DIR?.trim()) && (await isOwnFolder(settings.dataDir))
  const lasting = await openPrivateFolder(() => (hasDataFolder ? cacheFolder(settings) : userCacheFolder()))
  return lasting ? work(lasting) : withPrivateFolder(work)
}

/**
 * Runs `work` with an empty cache, since remembered results would hide what has changed on the host. It lies in the
 * data folder if there is one, as the server's does, so that a fault of that place shows too.
 */
export async function withFreshCache<Result>(
  settings: Settings,
  work: (cacheDir: string) => Promise<Result>,
): Promise<Result> {
  const inDataFolder = (await isOwnFolder(settings.dataDir)) && (await openPrivateFolder(() => settings.dataDir))
  return withPrivateFolder(work, inDataFolder || undefined)
}

function userCacheFolder(): string {
  const base = process.env.XDG_CACHE_HOME
  return join(base && isAbsolute(base) ? base : join(homedir(), '.cache'), 'tokiba')
}

async function isOwnFolder(path: string): Promise<boolean> {
  const status = await stat(path).catch(() => undefined)
  return status?.isDirectory() === true && status.uid === process.geteuid?.()
}

/** Undefined unless the folder, and each one above it, can be changed only by this user and root. */
async function openPrivateFolder(locate: () => string): Promise<string | undefined> {
  try {
    await mkdir(locate(), { recursive: true, mode: 0o700 })
    const folder = await realpath(locate())
    for (let path = folder; path !== dirname(path); path = dirname(path)) {
      const { uid, mode } = await stat(path)
      const isShared = (mode & WRITABLE_BY_OTHERS) !== 0 && (path === folder || (mode & STICKY) === 0)
      if (isShared || (uid !== 0 && uid !== process.geteuid?.())) return undefined
    }
    return folder
  } catch {
    return undefined
  }
}
