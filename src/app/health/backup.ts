import type { HealthFinding } from '../../contracts/health.ts'
import type { BackupStatus } from '../../platform/backup/status.ts'
import { HOUR_MS } from '../../platform/clock.ts'
import { finding } from './findings.ts'

/** The operator may run `backup` from a timer of their own, so a missing schedule warns only while there is no backup. */
export function assessBackup({ state, schedule, last, failure }: BackupStatus, nowMs: number): HealthFinding[] {
  if (state === 'external') return [finding('unused', 'backup_external')]
  const findings: HealthFinding[] = []
  if (failure)
    findings.push(finding('failed', 'backup_failed', { age_ms: nowMs - failure.atMs, detail: failure.message }))
  if (last) {
    findings.push(finding('ok', 'backup_made', { age_ms: nowMs - last.atMs, size_bytes: last.bytes }))
    findings.push(...last.warnings.slice(0, 3).map((detail) => finding('warning', 'backup_incomplete', { detail })))
  }
  if (!schedule) findings.push(finding(last ? 'unused' : 'warning', 'backup_unscheduled'))
  else if (state === 'late')
    findings.push(finding('warning', 'backup_overdue', { every_ms: schedule.everyHours * HOUR_MS }))
  else if (state === 'never') findings.push(finding('ok', 'backup_awaited'))
  return findings
}
