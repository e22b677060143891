import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { readBackupStatus } from '../platform/backup/status.ts'
import { RESTORING } from '../platform/backup/swap.ts'
import { systemClock } from '../platform/clock.ts'
import type { Settings } from '../platform/config/settings.ts'
import type { Check } from './doctor-check.ts'

const UNSETTLED = 'one is running, or was cut short. The next start puts the old data back, unless it had finished'

/** Says nothing where no backup was ever made or scheduled: the operator may have other means. */
export async function checkBackups(settings: Settings): Promise<Check[]> {
  const checks: Check[] = []
  if (existsSync(join(settings.dataDir, RESTORING)))
    checks.push({ name: 'restore', status: 'warning', detail: UNSETTLED })
  const { state, last, failure, schedule } = await readBackupStatus(settings, systemClock.now())
  if (!last && !failure && !schedule) return checks
  const facts = [
    ...(failure ? [`failed at ${new Date(failure.atMs).toISOString()}: ${failure.message}`] : []),
    ...(state === 'late' ? ['overdue'] : []),
    last ? `last made at ${new Date(last.atMs).toISOString()}, as ${last.path}` : 'none made yet',
    ...(last?.warnings ?? []),
  ]
  return [...checks, { name: 'backup', status: state === 'ok' ? 'ok' : 'warning', detail: facts.join('; ') }]
}
