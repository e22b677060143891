import { type RawBuilder, type SqlBool, sql } from 'kysely'
import type { Submission, SubmissionSummary } from '../../../../contracts/judge/submissions.ts'
import type { Verdict } from '../../../../contracts/verdicts.ts'

/** Of a row of `submissions`. It asks the assignment, so a hold or a release takes effect in the moment it commits. */
export const isResultHeld: RawBuilder<SqlBool> = sql`(submissions.assignment_id is not null and exists (
  select 1 from assignment_tries as try inner join assignments on assignments.id = try.assignment_id
  where try.id = submissions.id and assignments.holds_results = 1 and assignments.results_released_at is null
))`

/** The verdict of a row of `submissions`, as its author may know it. */
export const toldVerdict: RawBuilder<Verdict | null> = sql`(
  case when submissions.verdict <> 'CE' and ${isResultHeld} then null else submissions.verdict end
)`

/** It looks done as soon as it runs, since the time that judging takes would tell how far the program got. */
export function withResultHeld<Shown extends SubmissionSummary>(shown: Shown): Shown {
  return {
    ...shown,
    ...{ verdict: shown.verdict === 'CE' ? 'CE' : null, score: null, time_ms: null, memory_kb: null },
    ...{ status: shown.status === 'running' ? 'done' : shown.status, is_being_rejudged: false, is_result_held: true },
  }
}

export function toHeldSubmission(submission: Submission): Submission {
  return {
    ...withResultHeld(submission),
    compile_output: submission.verdict === 'CE' ? submission.compile_output : '',
    ...{ tests: [], groups: [], judgings: [], backend: null, fault: null, judged_at: null },
  }
}
