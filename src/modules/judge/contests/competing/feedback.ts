import type { Verdict } from '../../../../contracts/verdicts.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import type { SubmissionRow } from '../../submissions/tables.ts'
import type { JudgeTables } from '../../tables.ts'
import type { ContestRow } from '../setup/tables.ts'
import { findContest } from '../store.ts'

type Sent = Pick<SubmissionRow, 'contest_id' | 'is_withheld'>

/**
 * Under ICPC rules an entrant learns nothing of the secret tests but the verdict. The failing test's number, a time or
 * a size of memory could each carry a piece of a test out.
 */
export function isVerdictOnly(submission: Sent, contest: Pick<ContestRow, 'rules'> | undefined): boolean {
  return submission.contest_id !== null && submission.is_withheld === 1 && contest?.rules !== 'ioi'
}

export async function tellsOnlyVerdict(db: Sql<JudgeTables>, submission: Sent): Promise<boolean> {
  return submission.contest_id !== null && isVerdictOnly(submission, await findContest(db, submission.contest_id))
}

export function scoreOfVerdict(verdict: Verdict | null, score: number | null): number | null {
  return verdict === null || verdict === 'AC' ? score : 0
}

interface Measured {
  verdict: Verdict | null
  score: number | null
  time_ms: number | null
  memory_kb: number | null
}

export function withVerdictOnly<Result extends Measured>(result: Result): Result {
  return { ...result, score: scoreOfVerdict(result.verdict, result.score), time_ms: null, memory_kb: null }
}
