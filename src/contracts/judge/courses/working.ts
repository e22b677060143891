import { z } from 'zod'
import { Count, Id, PageQuery } from '../../common.ts'
import { VERDICTS } from '../../verdicts.ts'
import { Problem } from '../problems.ts'
import { SubmissionSummary } from '../submissions.ts'

export const AssignmentProblem = z.object({
  id: Id,
  label: z.string(),
  weight: Count.describe('The points for a full score'),
  problem_id: Id.nullable().describe('Null once its owner has taken it back'),
  title: z.string().nullable(),
  titles: z.record(z.string(), z.string()).describe('`title` in other languages'),
  my_try_count: Count,
  my_status: z
    .enum(['solved', 'attempted', 'submitted'])
    .nullable()
    .describe('`submitted` while it is being judged, or while results are held'),
})
export type AssignmentProblem = z.infer<typeof AssignmentProblem>

export const AssignmentProblemDetail = AssignmentProblem.extend({ problem: Problem })
export type AssignmentProblemDetail = z.infer<typeof AssignmentProblemDetail>

export const AssignmentProblemParams = z.object({ id: Id, label: z.string().min(1).max(100) })

const WorkFilter = {
  label: z.string().min(1).max(100).optional().describe("A problem's"),
  username: z.string().min(1).max(100).optional().describe("The author's. A student may name only themselves"),
  verdict: z.enum(VERDICTS).optional().describe('It matches no held result'),
}

export const WorkQuery = PageQuery.extend(WorkFilter)
export type WorkQuery = z.infer<typeof WorkQuery>

export const Work = SubmissionSummary.extend({
  author_name: z.string().describe('As the course has it'),
  is_trial: z.boolean().describe('Sent by the staff, so it earns no mark'),
  is_late: z.boolean().describe("By its author's deadline as it is now"),
})
export type Work = z.infer<typeof Work>

export const WorkRejudgeFilter = z.strictObject({ ...WorkFilter, submission_id: Id.optional() })
export type WorkRejudgeFilter = z.infer<typeof WorkRejudgeFilter>

export const WorkRejudgeParams = z.object({ id: Id, rejudge_id: Id })
