import { z } from 'zod'
import { Count, Id, pageOf, Time } from '../common.ts'

export const Language = z.object({ id: z.string(), name: z.string(), version: z.string().nullable() })
export type Language = z.infer<typeof Language>

export const LanguageList = pageOf(Language).extend({
  waiting: z.array(Language).describe('No running worker has these. A submission in one is accepted, and waits'),
})
export type LanguageList = z.infer<typeof LanguageList>

/** What one process can judge. Processes of different versions read it from each other. */
export const JudgeAbilities = z.object({
  sandbox: z.object({
    backend: z.string().nullable().describe('Null when nothing can be confined there'),
    checks: z.array(z.object({ name: z.string(), ok: z.boolean(), detail: z.string() })),
  }),
  languages: z.array(
    Language.extend({
      available: z.boolean(),
      reason: z.string().nullable(),
      is_pending: z.boolean().optional().describe('Its self-test has yet to end'),
    }),
  ),
  slots: Count.describe('How many submissions it judges at once'),
})
export type JudgeAbilities = z.infer<typeof JudgeAbilities>

export const JudgeWorker = JudgeAbilities.extend({
  id: Id,
  command: z.string().describe('`serve` or `worker`'),
  host: z.string(),
  pid: Count,
  version: z.string(),
  started_at: Time,
  sandbox: JudgeAbilities.shape.sandbox.nullable().describe('Null while it is still examining its machine'),
})
export type JudgeWorker = z.infer<typeof JudgeWorker>

export const JudgeStatus = z.object({
  workers: z.array(JudgeWorker).describe('The running processes that judge, oldest first'),
})
export type JudgeStatus = z.infer<typeof JudgeStatus>
