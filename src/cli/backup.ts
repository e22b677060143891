import { resolve } from 'node:path'
import type { Command } from 'commander'
import { systemClock } from '../platform/clock.ts'
import { StartupError } from '../platform/startup-error.ts'
import { loadSettings, printNote, report, stopSignal } from './context.ts'

export function backupCommand(program: Command): void {
  const command = program
    .command('backup')
    .description('write the databases, the files and the secret to one archive, even while the server runs')
    .argument('<file>', 'the archive to write, such as tokiba.tar.gz')
  command.action(async (file: string) => {
    const { dataDir, secret, s3, databaseUrl } = loadSettings()
    if (databaseUrl !== undefined) {
      throw new StartupError('backup is for SQLite. On PostgreSQL, use pg_dump as docs/backup.md describes')
    }
    const signal = stopSignal()
    const order = { dataDir, secret, bucket: s3?.bucket, path: resolve(file), nowMs: systemClock.now() }
    const { hasBadFiles: _, ...made } = await (await import('../app/backup/back-up.ts')).backUp(order, signal)
    const { recordBackup } = await import('../app/backup/record.ts')
    made.warnings.push(...(await recordBackup(dataDir, made.path, systemClock)))
    for (const warning of made.warnings) printNote(`Warning: ${warning}`)
    report(command, { ...made, created_at: new Date(order.nowMs).toISOString() }, [
      `Wrote ${made.path} (${(made.bytes / 1e6).toFixed(1)} MB; stored files: ${made.files}).`,
      'It holds all private data, so keep it safe, and keep a copy on another machine.',
    ])
  })
}
