import { z } from 'zod'
import { Person } from '../accounts.ts'
import { Count, Id, PageQuery, Time } from '../common.ts'
import { VERDICTS } from '../verdicts.ts'
import { ProblemName, ProblemReference } from './problems.ts'
import { SubmissionFilter } from './submissions.ts'

const Verdict = z.enum(VERDICTS)

/** Strict, because a misspelt filter would otherwise rejudge more than was meant. */
export const RejudgeFilter = z.strictObject({
  ...SubmissionFilter.shape,
  submission_id: Id.optional().describe('Only this one'),
})
export type RejudgeFilter = z.infer<typeof RejudgeFilter>

export const RejudgeCount = z.object({ count: Count })
export type RejudgeCount = z.infer<typeof RejudgeCount>

export const RejudgeOutcome = z
  .enum(['pending', 'same', 'changed', 'failed'])
  .describe('`changed` is another verdict or score. `failed` is JE, which leaves the earlier verdict in force')
export type RejudgeOutcome = z.infer<typeof RejudgeOutcome>

export const Rejudge = z.object({
  id: Id,
  status: z.enum(['running', 'done', 'cancelled']),
  problem: ProblemName.nullable().describe('Null when it covers every problem'),
  submission_id: Id.nullable(),
  author: Person.nullable(),
  verdict: Verdict.nullable(),
  language: z.string().nullable(),
  total_count: Count,
  judged_count: Count,
  changed_count: Count,
  failed_count: Count,
  changes: z.array(z.object({ before: Verdict.nullable(), after: Verdict, count: Count })).describe('Commonest first'),
  started_by: Person.nullable(),
  created_at: Time,
})
export type Rejudge = z.infer<typeof Rejudge>

export const RejudgeQuery = PageQuery.extend({ problem_id: ProblemReference.optional() })
export type RejudgeQuery = z.infer<typeof RejudgeQuery>

export const RejudgedSubmission = z.object({
  id: Id,
  outcome: RejudgeOutcome,
  problem: ProblemName.nullable(),
  author: Person.nullable(),
  language: z.string(),
  verdict_before: Verdict.nullable(),
  score_before: z.number().nullable(),
  verdict: Verdict.nullable(),
  score: z.number().nullable(),
})
export type RejudgedSubmission = z.infer<typeof RejudgedSubmission>

export const RejudgedQuery = PageQuery.extend({ outcome: RejudgeOutcome.optional() })
export type RejudgedQuery = z.infer<typeof RejudgedQuery>
