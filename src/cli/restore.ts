import { resolve } from 'node:path'
import type { Command } from 'commander'
import type { Restored } from '../app/backup/restore.ts'
import { StartupError } from '../platform/startup-error.ts'
import { appOptions, printNote, report, stopSignal } from './context.ts'

export function restoreCommand(program: Command): void {
  const command = program
    .command('restore')
    .description("check a backup and make it the stopped server's data. The old data is kept")
    .argument('<file>', 'an archive that `tokiba backup` wrote')
    .option('--check', 'only try it, in a temporary folder. The server may be running')
  command.action(async (file: string, { check = false }: { check?: boolean }) => {
    const options = await appOptions(process.stderr)
    const { dataDir, databaseUrl } = options.settings
    if (databaseUrl !== undefined && !check) {
      throw new StartupError('restore is for SQLite. Unset TOKIBA_DATABASE_URL, or see docs/backup.md for pg_restore')
    }
    const signal = stopSignal()
    const { rehearse, restore } = await import('../app/backup/restore.ts')
    const { header, files, warnings, oldData }: Restored = check
      ? { ...(await rehearse(resolve(file), options, signal)), oldData: undefined }
      : await restore(resolve(file), options, signal)
    for (const warning of warnings) printNote(`Warning: ${warning}`)
    const { version, created_at } = header
    const what = `backup of ${created_at} (Tokiba ${version}; stored files: ${files})`
    report(command, { is_restored: !check, version, created_at, files, warnings, old_data: oldData ?? null }, [
      check ? `The ${what} can be restored. Nothing was changed.` : `Restored the ${what} into ${dataDir}.`,
      ...(oldData ? [`The data that was there is in ${oldData}. Delete that when all is well.`] : []),
    ])
  })
}
