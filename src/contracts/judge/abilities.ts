import { z } from 'zod'
import { Count, Id, pageOf, Time } from '../common.ts'

export const Language = z.object({
  id: z.string(),
  name: z.string(),
  version: z.string().nullable(),
  is_portable: z
    .boolean()
    .optional()
    .describe('True if only the portable back end has it. Its timings are for practice'),
})
export type Language = z.infer<typeof Language>

export const LanguageList = pageOf(Language).extend({
  waiting: z.array(Language).describe('No running worker has these. A submission in one is accepted, and waits'),
})
export type LanguageList = z.infer<typeof LanguageList>

export const Finding = z
  .object({
    code: z.string(),
    cause: z.string().optional().describe("A tool's or the system's own words"),
    command: z.string().optional().describe('Installs what is missing'),
  })
  .describe('What the English text beside it says, for a page to put in its own language')
export type Finding = z.infer<typeof Finding>

/** What one process can judge. Processes of different versions read it from each other. */
export const JudgeAbilities = z.object({
  sandbox: z.object({
    backend: z.string().nullable().describe('Null when nothing can be confined there'),
    checks: z.array(z.object({ name: z.string(), ok: z.boolean(), detail: z.string(), finding: Finding.optional() })),
  }),
  languages: z.array(
    Language.omit({ is_portable: true }).extend({
      available: z.boolean(),
      reason: z.string().nullable(),
      finding: Finding.optional(),
      allowance_kb: Count.optional().describe("Added to a problem's memory limit"),
      is_pending: z.boolean().optional().describe('Its self-test has yet to end'),
    }),
  ),
  slots: Count.describe('How many submissions it judges at once'),
  memory_kb: Count.optional().describe('What all of its runs together may hold'),
})
export type JudgeAbilities = z.infer<typeof JudgeAbilities>

const JuryRole = z.enum(['checker', 'interactor'])

/** Why a problem cannot be judged. A submission to it is JE, which costs its author nothing. */
export const Obstacle = z.discriminatedUnion('code', [
  z.object({ code: z.literal('memory'), needed_kb: Count, available_kb: Count }),
  z.object({ code: z.literal('jury_language'), role: JuryRole, language: z.string() }),
  z.object({ code: z.literal('needs_native_sandbox'), role: JuryRole }),
])
export type Obstacle = z.infer<typeof Obstacle>

export const ObstacleQuery = z.object({
  language: z.string().max(64).optional().describe('Of the submission. Left out, any language will do'),
})

export const UnfitProblem = z.object({ id: Id, slug: z.string(), title: z.string(), obstacles: z.array(Obstacle) })
export type UnfitProblem = z.infer<typeof UnfitProblem>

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
