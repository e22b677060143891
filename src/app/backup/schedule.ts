import { fork } from 'node:child_process'
import { Gauge } from 'prom-client'
import type { Directory } from '../../modules/accounts/index.ts'
import type { SiteParts } from '../../modules/site/index.ts'
import { noteBackup, readBackupStatus } from '../../platform/backup/status.ts'
import { HOUR_MS, MINUTE_MS } from '../../platform/clock.ts'
import { defineJob, Postponement } from '../../platform/jobs/job.ts'
import { packagePath } from '../../platform/package.ts'
import type { Platform } from '../../platform/platform.ts'
import type { BackupAnswer, BackupOrder } from './messages.ts'
import { pruneBackups, scheduledPath } from './retention.ts'

const STOP_LIMIT_MS = 3000
const backUpJob = defineJob<null>('platform.back-up', { priority: 'low', maxAttempts: 5 })

/** A process and not a thread: a thread cannot be ended while SQLite copies, and would hold up a stopping server. */
function backUpApart(order: BackupOrder, signal: AbortSignal): Promise<BackupAnswer> {
  signal.throwIfAborted()
  const child = fork(packagePath('dist/app/backup/backup-process.js'), { execArgv: [], env: {} })
  let answer: BackupAnswer | undefined
  function stop(): void {
    child.kill('SIGTERM')
    setTimeout(() => child.kill('SIGKILL'), STOP_LIMIT_MS).unref()
  }
  signal.addEventListener('abort', stop)
  child.on('message', (message: BackupAnswer | 'ready') => {
    if (message === 'ready') child.send(order)
    else answer = message
  })
  return new Promise<BackupAnswer>((resolve) => {
    child.on('error', (error) => resolve({ error: error.message, isBusy: false }))
    child.on('close', (status, killedBy) =>
      resolve(answer ?? { error: `The backup's process ended with ${killedBy ?? `status ${status}`}`, isBusy: false }),
    )
  }).finally(() => signal.removeEventListener('abort', stop))
}

function measureBackups({ settings, clock, metrics }: Platform): void {
  if (settings.databaseUrl !== undefined) return
  new Gauge({
    name: 'tokiba_backup_last_success_timestamp_seconds',
    help: 'When the last backup that succeeded began, or 0',
    registers: [metrics],
    async collect() {
      this.set(((await readBackupStatus(settings, clock.now())).last?.atMs ?? 0) / 1000)
    },
  })
}

export function scheduleBackups(platform: Platform, directory: Directory, { notifications }: SiteParts): void {
  const { settings, jobs, db, clock, log } = platform
  const failed = notifications.define<{ cause: string }>('site.backup_failed')
  const incomplete = notifications.define<{ cause: string }>('site.backup_incomplete')
  measureBackups(platform)
  // A backup holds the job that made it, which must not wait for ever where it is restored.
  if (!settings.backup) {
    jobs.handle(backUpJob, { run: async () => {} })
    return
  }
  const { folder, everyHours, keep } = settings.backup
  const source = { dataDir: settings.dataDir, secret: settings.secret, bucket: settings.s3?.bucket }

  async function tellAdmins(notify: typeof failed, cause: string, occasion: string): Promise<void> {
    const admins = await directory.adminIds()
    await db.transaction((tx) => notify(tx, admins, { values: { cause }, path: '/admin/health', occasion }))
  }

  jobs.schedule(backUpJob, everyHours * HOUR_MS, async ({ id, signal }) => {
    const nowMs = clock.now()
    const path = scheduledPath(folder, nowMs)
    const answer = await backUpApart({ ...source, path, nowMs }, signal)
    signal.throwIfAborted()
    if ('error' in answer) {
      if (answer.isBusy) throw new Postponement(answer.error, MINUTE_MS)
      await noteBackup(settings.dataDir, { failure: { atMs: nowMs, message: answer.error } })
      await tellAdmins(failed, answer.error, id)
      throw new Error(`The backup failed: ${answer.error}`)
    }
    log.info(answer.made, 'made a backup')
    const [warning] = answer.made.warnings
    if (warning) await tellAdmins(incomplete, warning, warning)
    if (answer.made.hasBadFiles) return
    // Failing the job for this would make more backups, and none could be removed either.
    await pruneBackups(path, keep).catch((error: Error) => tellAdmins(failed, error.message, id))
  })
}
