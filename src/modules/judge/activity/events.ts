import type { Tx } from '../../../platform/db/database.ts'
import { defineEvent } from '../../../platform/jobs/job.ts'
import { findContest } from '../contests/store.ts'
import type { JudgeContext } from '../context.ts'
import type { JudgeTables } from '../tables.ts'
import { areResultsNews } from './openness.ts'

/** Outside any contest or course. It need not be a first solve. */
export const practiceAccepted = defineEvent<{ submissionId: string }>('judge.practice-accepted')

/** Anyone may now know a contest's results. It comes again when the contest or its entrants change. */
export const resultsOpened = defineEvent<{ contestId: string }>('judge.results-opened')

export async function tellOfResults(
  { clock, jobs }: Pick<JudgeContext, 'clock' | 'jobs'>,
  tx: Tx<JudgeTables>,
  contestId: string,
): Promise<void> {
  const contest = await findContest(tx, contestId)
  if (contest && areResultsNews(contest, clock.now())) await jobs.emit(tx, resultsOpened, { contestId })
}
