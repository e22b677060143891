import { createHash, randomUUID } from 'node:crypto'
import { constants, rmSync } from 'node:fs'
import { access, chmod, mkdir, open, readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { makeTempFolder } from '../../../platform/temp-folders.ts'

const ENTRY_NAME = /^[a-z]+-[0-9a-f]{24}(\.|$)/
const RETENTION_MS = 30 * 24 * 60 * 60 * 1000

/** `wanted` if programs can be written and run there, else a private folder that lasts as long as this process. */
export async function openCacheFolder(wanted: string, tempRoot: string): Promise<string> {
  const trial = draftOf(cachePath(wanted, 'trial', []))
  try {
    await mkdir(wanted, { recursive: true, mode: 0o700 })
    await writeFile(trial, '', { mode: 0o700 })
    await access(trial, constants.X_OK).finally(() => rm(trial))
    return await realpath(wanted)
  } catch {
    const fallback = await makeTempFolder(tempRoot)
    await chmod(fallback, 0o700)
    process.once('exit', () => rmSync(fallback, { recursive: true, force: true }))
    return fallback
  }
}

/** The entry for `inputs`: everything that its content depends on. */
export function cachePath(folder: string, kind: string, inputs: unknown[]): string {
  return join(folder, `${kind}-${createHash('sha256').update(JSON.stringify(inputs)).digest('hex').slice(0, 24)}`)
}

/** The entry appears whole or not at all, even when two processes make it at once or the power fails. */
export async function writeCacheEntry(path: string, make: (draftPath: string) => Promise<void>): Promise<void> {
  const draft = draftOf(path)
  await mkdir(dirname(path), { recursive: true, mode: 0o700 })
  try {
    await make(draft)
    const file = await open(draft)
    await file.sync().finally(() => file.close())
    await rename(draft, path)
  } finally {
    await rm(draft, { force: true })
  }
  await removeOldEntries(path)
}

function draftOf(path: string): string {
  return `${path}.${randomUUID()}`
}

/** Whoever still needs a removed entry makes it again. */
async function removeOldEntries(newest: string): Promise<void> {
  const folder = dirname(newest)
  const cutoffMs = (await stat(newest)).mtimeMs - RETENTION_MS
  for (const name of await readdir(folder)) {
    if (name === basename(newest) || !ENTRY_NAME.test(name)) continue
    const status = await stat(join(folder, name)).catch(() => undefined)
    if (status?.isFile() && status.mtimeMs < cutoffMs) await rm(join(folder, name), { force: true })
  }
}
