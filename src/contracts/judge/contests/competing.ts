import { z } from 'zod'
import { Count, Id, PageQuery, Time } from '../../common.ts'
import { Problem } from '../problems.ts'
import { SubmissionSummary } from '../submissions.ts'
import { ContestProblemName } from './contests.ts'
import { ScoreCell } from './scoreboard.ts'

export const ContestProblem = ContestProblemName.extend({
  problem_id: Id.nullable().describe('What to submit to. Null in an imported contest, and while you may not read it'),
  titles: z.record(z.string(), z.string()).describe("By the statement's language. Empty while you may not read it"),
  is_open_for_practice: z.boolean().describe('The contest has ended, and you may solve it outside'),
  time_limit_ms: Count.nullable(),
  memory_limit_kb: Count.nullable(),
  my_result: ScoreCell.omit({ problem_id: true, is_first: true })
    .nullable()
    .describe("Your entrant's, with no freeze. Null if it has no try"),
})
export type ContestProblem = z.infer<typeof ContestProblem>

export const ContestProblemDetail = ContestProblem.extend({
  problem: Problem.nullable().describe(
    'Null in an imported contest. It has no tags, difficulty, counts or solutions, and no credit until the end',
  ),
})
export type ContestProblemDetail = z.infer<typeof ContestProblemDetail>

const Label = z.string().min(1).max(100)

export const ContestProblemParams = z.object({ id: Id, label: Label })

export const OwnRun = SubmissionSummary.pick({
  ...{ id: true, status: true, is_waiting_for_worker: true, verdict: true },
  ...{ time_ms: true, memory_kb: true, language: true, author: true },
}).extend({
  problem: ContestProblemName,
  points: z.number().nullable().describe("Under IOI rules, out of the problem's weight"),
  has_source: z.boolean().describe('It is also a submission, with the same id'),
  is_overridden: z.boolean().describe('The jury gave the verdict'),
  is_ignored: z.boolean().describe('The jury has ruled that it counts for nothing'),
  submitted_at: Time,
})
export type OwnRun = z.infer<typeof OwnRun>

export const OwnRunQuery = PageQuery.extend({ label: Label.optional().describe("A problem's") })
export type OwnRunQuery = z.infer<typeof OwnRunQuery>
