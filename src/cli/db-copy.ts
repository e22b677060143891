import { resolve } from 'node:path'
import type { Command } from 'commander'
import { MAX_MISSING } from '../app/moving-up/missing-files.ts'
import type { Moved } from '../app/moving-up/move-up.ts'
import { SECOND_MS, systemClock } from '../platform/clock.ts'
import { Outage } from '../platform/outage.ts'
import { StartupError } from '../platform/startup-error.ts'
import { loadSettings, printNote, printProgress, report, stopSignal } from './context.ts'

const STILL_RUNNING =
  'A server is running on the source. The copy shows this instant, and lacks whatever is written from now on.'

export function dbCopyCommand(parent: Command): void {
  const command = parent
    .command('copy')
    .description('copy an embedded installation into the PostgreSQL and object store of the settings, and check it')
    .option('--from <folder>', "the embedded installation's data folder (default: TOKIBA_DATA_DIR)")
    .option('--new-secret', 'accept a secret other than the old one, and lose what was sealed with that')
  command.action(async ({ from, newSecret = false }: { from?: string; newSecret?: boolean }) => {
    const settings = loadSettings()
    const signal = stopSignal()
    const { moveUp } = await import('../app/moving-up/move-up.ts')
    const show = throttledProgress()
    const moved = await moveUp({
      from: resolve(from ?? settings.dataDir),
      settings,
      allowsNewSecret: newSecret,
      clock: systemClock,
      signal,
      onSourceRunning: () => printNote(STILL_RUNNING),
      onFiles: (done, total) => show('files', `Copying and checking files (${done} of ${total})`),
      onRows: ({ step, table, share }) =>
        show('rows', `${step === 'copy' ? 'Copying' : 'Checking'} ${table} (${Math.floor(100 * share)}% of all rows)`),
    })
      .catch((error) => Promise.reject(explain(error, signal)))
      .finally(() => printProgress(''))
    const value = {
      as_of: new Date(moved.asOfMs).toISOString(),
      is_current: moved.isCurrent,
      is_same_secret: moved.secret.isSame,
      tables: moved.tables,
      foreign_tables: moved.foreignTables,
      files: moved.files,
      missing_files: moved.missingFiles,
    }
    report(command, value, describe(moved, value.as_of))
  })
}

function throttledProgress(): (stage: string, text: string) => void {
  const everyMs = process.stderr.isTTY ? 100 : 5 * SECOND_MS
  let last = { stage: '', atMs: 0 }
  return (stage, text) => {
    if (stage === last.stage && performance.now() - last.atMs < everyMs) return
    last = { stage, atMs: performance.now() }
    printProgress(text)
  }
}

function explain(error: Error & { code?: string; detail?: string }, signal: AbortSignal): Error {
  if (error instanceof StartupError) return error
  // It may have been the answer to the commit that was lost.
  if (error instanceof Outage) {
    return new StartupError(`${error.message}. Run the command again: it copies anew, or says that the copy is there`)
  }
  if (signal.aborted) return new StartupError('Interrupted. The new database is as it was')
  if (error.code === undefined) return error
  // Other details may quote a whole row.
  const detail = error.code === '23503' ? `: ${error.detail?.replace(/\.$/, '')}` : ''
  return new StartupError(`Could not copy: ${error.message}${detail}. Mend the cause and run the command again`)
}

function describeMissing(keys: string[]): string[] {
  if (keys.length === 0) return []
  const count = keys.length === MAX_MISSING ? `${MAX_MISSING} or more` : keys.length
  return [
    `Warning: the source lacks files that its rows refer to (${count}), so the copy lacks them too:`,
    ...keys.map((key) => `  ${key}`),
    'If a backup has them, restore them and copy again, into an empty database.',
  ]
}

function describe({ tables, foreignTables, files, missingFiles, secret, isCurrent }: Moved, asOf: string): string[] {
  const rows = tables.reduce((sum, table) => sum + table.rows, 0)
  return [
    `Copied ${rows} rows in ${tables.length} tables. Every table's count and checksum match.`,
    `Files: ${files.count} checked (${(files.bytes / 1e6).toFixed(1)} MB), of which ${files.sent} had to be copied.`,
    ...describeMissing(missingFiles),
    ...(foreignTables.length > 0 ? [`Left behind, as they are not Tokiba's: ${foreignTables.join(', ')}.`] : []),
    ...(secret.isSame ? [] : ['The secret is new, so what was sealed with the old one is lost.']),
    ...(secret.path ? [`With Redis, give every process the secret in ${secret.path}.`] : []),
    isCurrent
      ? 'Start Tokiba with these settings. The old databases are unchanged.'
      : `The source is in use, and this copy lacks what was written after ${asOf}. To lose nothing, stop the old server and copy again, into an empty database.`,
  ]
}
