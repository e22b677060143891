import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { settleRestore } from '../../platform/backup/swap.ts'
import type { Blobs } from '../../platform/blobs/blobs.ts'
import { type CopiedFiles, copyFiles, type FolderOfFiles, openFolderOfFiles } from '../../platform/blobs/copy-files.ts'
import { makeFolder } from '../../platform/blobs/disk.ts'
import { openBlobs } from '../../platform/blobs/open.ts'
import type { Clock } from '../../platform/clock.ts'
import type { Settings } from '../../platform/config/settings.ts'
import { type CopiedTables, copyTables, type RowProgress, type Source } from '../../platform/db/copy/copy-tables.ts'
import { openSnapshots, type Snapshot } from '../../platform/db/copy/snapshot.ts'
import { claimEmptyTarget } from '../../platform/db/copy/target-schema.ts'
import type { Database } from '../../platform/db/database.ts'
import type { Reader } from '../../platform/db/inspect.ts'
import { openDatabase } from '../../platform/db/open.ts'
import { lockDataFolder } from '../../platform/db/sqlite-lock.ts'
import { databaseLocation, migrationPlan } from '../../platform/platform.ts'
import { type ProcessDescription, readRoster } from '../../platform/processes/roster.ts'
import type { ProcessTables } from '../../platform/processes/tables.ts'
import { StartupError } from '../../platform/startup-error.ts'
import { schemasFor } from '../app.ts'
import { recordWithoutApp } from '../bare-audit.ts'
import { findMissingFiles } from './missing-files.ts'
import { planSecret, type SecretPlan } from './secret.ts'

export interface MoveOptions {
  /** The embedded installation's data folder. */
  from: string
  /** Those of the new installation. */
  settings: Settings
  allowsNewSecret: boolean
  clock: Clock
  signal: AbortSignal
  onSourceRunning(): void
  onFiles(done: number, total: number): void
  onRows(progress: RowProgress): void
}

export interface Moved extends CopiedTables {
  /** The instant that the copy shows. */
  asOfMs: number
  /** False if the source has, or may yet get, what the copy lacks. */
  isCurrent: boolean
  files: CopiedFiles
  /** Keys that rows refer to, and whose files the source lacked. */
  missingFiles: string[]
  secret: Omit<SecretPlan, 'carryOver'>
}

/** Copies an embedded installation to where the settings lead, and checks the copy. The source is only read. */
export async function moveUp(options: MoveOptions): Promise<Moved> {
  const { from, settings, clock } = options
  if (settings.databaseUrl === undefined) {
    throw new StartupError('Set TOKIBA_DATABASE_URL to the empty PostgreSQL database that is to hold the copy')
  }
  await settleRestore(from)
  const plan = [...migrationPlan(schemasFor([]))]
  const paths = plan.map(([name]) => join(from, `${name}.db`))
  const missing = paths.find((path) => !existsSync(path))
  if (missing)
    throw new StartupError(`There is no ${missing}. Name the embedded installation's data folder with --from`)

  const target = await openDatabase(databaseLocation(settings), () => {})
  let snapshots: Snapshot[] = []
  try {
    // Before the slow work. It is checked again in the transaction that counts.
    await target.changeSchema(claimEmptyTarget)
    const wasRunning = isServed(from)
    if (wasRunning) options.onSourceRunning()
    const asOfMs = clock.now()
    snapshots = await openSnapshots(paths)
    const sources = plan.map(([, byOwner], index) => ({ byOwner, snapshot: snapshots[index] as Snapshot }))
    const copied = await copySources(sources, target, options)
    const hasChanged = snapshots.map((snapshot) => snapshot.end()).includes(true)
    return { ...copied, asOfMs, isCurrent: !wasRunning && !hasChanged && !isServed(from) }
  } finally {
    for (const snapshot of snapshots) snapshot.close()
    await target.close()
  }
}

/** Files first: once the database is committed, the copy is whole. */
async function copySources(
  sources: Source[],
  target: Database,
  { from, settings, allowsNewSecret, clock, signal, onFiles, onRows }: MoveOptions,
): Promise<Omit<Moved, 'asOfMs' | 'isCurrent'>> {
  const last = await lastServer(sources)
  const { carryOver, ...secret } = planSecret(from, last?.secret, settings, allowsNewSecret)
  await makeFolder(settings.dataDir)
  const folder = await openFolderOfFiles(join(from, 'files'))
  const blobs = await openBlobs(settings)
  refuseFilesElsewhere(from, last?.files, folder, blobs)
  carryOver()
  const files = folder ? await copyFiles(folder, blobs, signal, onFiles) : { count: 0, bytes: 0, sent: 0 }
  const missingFiles = await findMissingFiles(
    sources.map(({ snapshot }) => snapshot),
    schemasFor([]).flatMap(({ fileReferences = [] }) => fileReferences),
    folder ? [folder, blobs] : [blobs],
    signal,
  )
  const tables = await copyTables(sources, target, {
    nowMs: clock.now(),
    signal,
    onProgress: onRows,
    beforeCommit: (tx) => recordWithoutApp(tx, clock, 'site.copy_database', from),
  })
  return { ...tables, files, missingFiles, secret }
}

async function lastServer(sources: Source[]): Promise<ProcessDescription['fingerprints'] | undefined> {
  const main = sources.find(({ snapshot }) => snapshot.tables.some(({ name }) => name === 'processes'))
  if (!main) throw new StartupError(`${sources[0]?.snapshot.path} holds no data of Tokiba's`)
  const roster = await readRoster(main.snapshot as Reader as Reader<ProcessTables>)
  return roster.toSorted((a, b) => b.startedAt - a.startedAt)[0]?.fingerprints
}

/** Otherwise the rows would arrive without their files, and no check would notice. */
function refuseFilesElsewhere(
  from: string,
  lastStoreId: string | undefined,
  folder: FolderOfFiles | undefined,
  target: Blobs,
): void {
  if (lastStoreId === undefined || lastStoreId === folder?.storeId || lastStoreId === target.storeId) return
  throw new StartupError(
    lastStoreId.startsWith('s3:')
      ? `The old server kept its files in the bucket ${lastStoreId.slice(3)}. Give its TOKIBA_S3 settings: the files stay there`
      : `${join(from, 'files')} is not the folder in which the old server kept its files. Bring the whole data folder`,
  )
}

function isServed(dataDir: string): boolean {
  if (!existsSync(join(dataDir, 'instance.lock'))) return false
  try {
    lockDataFolder(dataDir)()
    return false
  } catch (error) {
    if (error instanceof StartupError) return true
    throw error
  }
}
