import { z } from 'zod'
import { Person } from '../../accounts.ts'
import { Count, Id, PageQuery, pageOf, Time } from '../../common.ts'
import { VERDICTS } from '../../verdicts.ts'
import { Judging, Submission, SubmissionStatus } from '../submissions.ts'
import { ContestProblemName, EntrantName } from './contests.ts'

const Verdict = z.enum(VERDICTS)

export const Points = z.number().nullable().describe("Out of the problem's weight. Null under ICPC rules")

export const Reason = z.string().trim().min(1).max(500).describe('For the jury and the audit log')

export const RunParams = z.object({ id: Id, run_id: Id })

export const RunFilter = z.object({
  problem_id: Id.optional().describe("One of the contest's `problems`"),
  entrant_id: Id.optional(),
  verdict: Verdict.optional(),
  language: z.string().min(1).max(100).optional(),
})
export type RunFilter = z.infer<typeof RunFilter>

export const RunState = z
  .enum(['waiting', 'judged', 'frozen', 'overridden', 'ignored'])
  .describe('`waiting` has no verdict and is not ignored. `frozen` shows as pending on the public scoreboard')
export type RunState = z.infer<typeof RunState>

export const JuryRunQuery = PageQuery.extend({ ...RunFilter.shape, state: RunState.optional() })
export type JuryRunQuery = z.infer<typeof JuryRunQuery>

export const JuryRun = z.object({
  id: Id,
  entrant: EntrantName.extend({
    is_disqualified: z.boolean(),
    username: z.string().nullable().describe('Of a person who competes alone under their own name'),
  }),
  problem: ContestProblemName,
  language: z.string(),
  submitted_at: Time,
  contest_time_ms: Count.describe('Since the start'),
  status: SubmissionStatus,
  verdict: Verdict.nullable(),
  score: Points,
  time_ms: Count.nullable(),
  memory_kb: Count.nullable(),
  is_frozen: z.boolean(),
  is_overridden: z.boolean(),
  is_ignored: z.boolean(),
  is_imported: z.boolean().describe('It has no source, and so cannot be rejudged'),
})
export type JuryRun = z.infer<typeof JuryRun>

export const JuryRunList = pageOf(JuryRun).extend({
  problems: z.array(ContestProblemName),
  waiting_count: Count.describe('In the whole contest: runs that have no verdict and are not ignored'),
  failed_count: Count.describe('Likewise, those that ended in JE. Either keeps the contest from being finalised'),
})
export type JuryRunList = z.infer<typeof JuryRunList>

export const RulingKind = z.enum(['override', 'restore', 'ignore', 'count'])
export type RulingKind = z.infer<typeof RulingKind>

export const Ruling = z.object({
  id: Id,
  kind: RulingKind,
  verdict_before: Verdict.nullable(),
  score_before: Points,
  verdict: Verdict.nullable(),
  score: Points,
  reason: z.string(),
  ruled_by: Person.nullable(),
  created_at: Time,
})
export type Ruling = z.infer<typeof Ruling>

export const JuryJudging = Judging.omit({ fault: true }).extend({
  is_held: z.boolean().describe('It counts for nothing, and the entrant does not see it'),
  is_by_jury: z.boolean(),
  rejudge_id: Id.nullable(),
})
export type JuryJudging = z.infer<typeof JuryJudging>

export const JuryRunDetailQuery = z.object({
  judging: z.coerce
    .number()
    .int()
    .min(1)
    .max(1_000_000)
    .optional()
    .describe('The number of the judging to show. By default the one that counts, or the one that the jury overrode'),
})
export type JuryRunDetailQuery = z.infer<typeof JuryRunDetailQuery>

export const JuryRunDetail = JuryRun.extend({
  submission: Submission.nullable().describe('With the result and tests of `shown_judging`. Null for an imported run'),
  shown_judging: Count.nullable(),
  judgings: z.array(JuryJudging).describe('The latest 50, newest first'),
  rulings: z.array(Ruling).describe('The latest 50, newest first'),
})
export type JuryRunDetail = z.infer<typeof JuryRunDetail>

export const RulingGrounds = z.object({ reason: Reason })
export type RulingGrounds = z.infer<typeof RulingGrounds>

export const Override = z.strictObject({
  verdict: Verdict.exclude(['JE']),
  score: z
    .number()
    .min(0)
    .optional()
    .describe("Under IOI rules only: up to the problem's weight. By default all of it for AC, and otherwise 0"),
  reason: Reason,
})
export type Override = z.infer<typeof Override>
