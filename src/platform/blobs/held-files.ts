import { existsSync } from 'node:fs'
import { mkdir, open, rename, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { Readable } from 'node:stream'
import { DAY_MS } from '../clock.ts'
import { parseKey } from './blobs.ts'
import { ifMissing, namesIn } from './disk.ts'

/** While it exists, a deleted file is moved here, so that a backup finds all that its copy of the rows refers to. */
const heldIn = (root: string): string => join(root, '.held')

function heldPath(root: string, key: string): string {
  const { area, hash } = parseKey(key)
  return join(heldIn(root), `${area}.${hash}`)
}

export interface HeldFiles {
  folder: string
  keys(): Promise<string[]>
  pathOf(key: string): string
  read(key: string): Promise<Readable | undefined>
  /** False if the hold was taken for a crashed backup's, and removed. */
  isIntact(): boolean
  release(): Promise<void>
}

export async function deleteOrHold(root: string, key: string, path: string): Promise<void> {
  await rename(path, heldPath(root, key)).catch(ifMissing)
  await rm(path, { force: true })
}

export const releaseHold = (root: string): Promise<void> =>
  rm(heldIn(root), { recursive: true, force: true, maxRetries: 5 })

/** For one caller at a time. */
export async function holdFiles(root: string): Promise<HeldFiles> {
  const folder = heldIn(root)
  await releaseHold(root)
  await mkdir(join(folder, 'since'), { recursive: true, mode: 0o700 })
  return {
    folder,
    keys: async () => (await namesIn(folder)).filter((name) => name !== 'since').map((name) => name.replace('.', '/')),
    pathOf: (key) => heldPath(root, key),
    read: async (key) => (await open(heldPath(root, key)).catch(ifMissing))?.createReadStream(),
    isIntact: () => existsSync(join(folder, 'since')),
    release: () => releaseHold(root),
  }
}

/** Ends the hold of a backup that was killed. */
export async function sweepHold(root: string, nowMs: number): Promise<void> {
  const since = await stat(join(heldIn(root), 'since')).catch(ifMissing)
  if (since && since.mtimeMs < nowMs - DAY_MS) await releaseHold(root)
}
