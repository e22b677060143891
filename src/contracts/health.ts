import { z } from 'zod'
import { Time } from './common.ts'

/** From best to worst. `unused`: this installation does without it. */
export const HEALTH_STATUSES = ['unused', 'ok', 'warning', 'failed'] as const
export const HealthStatus = z.enum(HEALTH_STATUSES)
export type HealthStatus = z.infer<typeof HealthStatus>

export const HealthFinding = z.object({
  code: z.enum([
    'probe_failed',
    'probe_silent',
    'not_used',
    'database_answers',
    'replica_fit',
    'replica_skipped',
    'redis_answers',
    'redis_away',
    'files_in_folder',
    'files_in_store',
    'data_disk',
    'temp_disk',
    'disk_low',
    'disk_no_inodes',
    'disk_unsized',
    'queue_moving',
    'queue_slow',
    'queue_unattended',
    'dead_letters',
    'processes_live',
    'versions_differ',
    'secret_differs',
    'files_differ',
    'redis_differs',
    'judge_ready',
    'judge_examining',
    'judge_portable',
    'judge_no_sandbox',
    'judge_absent',
    'languages_working',
    'languages_missing',
    'languages_pending',
    'languages_none',
    'backup_made',
    'backup_incomplete',
    'backup_overdue',
    'backup_failed',
    'backup_awaited',
    'backup_unscheduled',
    'backup_external',
  ]),
  status: HealthStatus,
  values: z
    .record(z.string(), z.union([z.string(), z.number()]))
    .describe('Its facts. A name ends in `_ms` or `_bytes` where that is the unit'),
})
export type HealthFinding = z.infer<typeof HealthFinding>

export const HealthPart = z.object({
  name: z.enum([
    'queues',
    'processes',
    'judge',
    'languages',
    'database',
    'replicas',
    'redis',
    'files',
    'disk',
    'backup',
  ]),
  status: HealthStatus.describe('The worst of its findings'),
  findings: z.array(HealthFinding),
})
export type HealthPart = z.infer<typeof HealthPart>

export const Health = z.object({
  status: HealthStatus.describe('The worst of its parts'),
  host: z.string().describe('The machine that answered. The disks are its own'),
  checked_at: Time,
  parts: z.array(HealthPart),
})
export type Health = z.infer<typeof Health>
