import { z } from 'zod'
import { Id, PageQuery, Time } from './common.ts'
import { MODULE_NAMES } from './site.ts'

const Count = z.number().int()

export const JobQueue = z.object({
  name: z.string(),
  waiting: Count.describe('Due, and not running'),
  delayed: Count.describe('Not due yet: delayed, or to be tried again'),
  running: Count,
  dead: Count,
  oldest_waiting_ms: Count.nullable(),
  processes: Count.describe('How many live processes work on it'),
  unattended: Count.describe('Those of `waiting` that no live process would take'),
  held: z
    .array(z.object({ module: z.enum(MODULE_NAMES), count: Count }))
    .describe('Jobs that wait for a module that is off. They are in no other count'),
})
export type JobQueue = z.infer<typeof JobQueue>

export const JobProcess = z.object({
  id: Id,
  command: z.enum(['serve', 'worker']),
  host: z.string(),
  pid: Count,
  version: z.string(),
  modules: z.array(z.string()),
  queues: z.array(z.string()),
  started_at: Time,
  silent_for_ms: Count,
  is_live: z.boolean().describe('False once it has stopped, or has been silent for 15 seconds'),
})
export type JobProcess = z.infer<typeof JobProcess>

export const ProcessDisagreement = z.object({
  code: z.enum(['secret', 'files', 'redis']).describe('The setting that all processes must share'),
  process_ids: z.array(Id).describe('Two live processes that differ in it'),
  message: z.string(),
})
export type ProcessDisagreement = z.infer<typeof ProcessDisagreement>

export const JobsOverview = z.object({
  queues: z.array(JobQueue),
  processes: z.array(JobProcess).describe('The live ones, then the last few that ended'),
  disagreements: z.array(ProcessDisagreement),
  is_redis_away: z.boolean().describe('True while this server cannot reach its Redis. Jobs then wait'),
  board_path: z.string().nullable().describe('Where bull-board is. Null without Redis'),
})
export type JobsOverview = z.infer<typeof JobsOverview>

export const DeadLetter = z.object({
  id: Id,
  job: z.string(),
  queue: z.string(),
  error: z.string(),
  attempts: Count,
  created_at: Time,
  dead_at: Time,
  can_retry: z.boolean().describe("False while the job's module is off"),
})
export type DeadLetter = z.infer<typeof DeadLetter>

export const QueueFilter = z.object({
  queue: z
    .string()
    .regex(/^[\w.-]{1,100}$/, 'Use the name of a queue')
    .optional()
    .describe('Every queue, unless one is named'),
})

export const DeadLetterQuery = PageQuery.extend(QueueFilter.shape)
export type DeadLetterQuery = z.infer<typeof DeadLetterQuery>

export const RetryResult = z.object({
  retried: Count,
  skipped: Count.describe('Left as they are, because their module is off'),
})
export type RetryResult = z.infer<typeof RetryResult>
