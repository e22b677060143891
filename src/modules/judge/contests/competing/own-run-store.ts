import type { Sql } from '../../../../platform/db/database.ts'
import { type ListedSubmission, withJudging } from '../../submissions/store.ts'
import type { JudgeTables } from '../../tables.ts'
import type { ContestProblemRow } from '../setup/tables.ts'
import type { ContestRunRow } from './tables.ts'

type Db = Sql<JudgeTables>

export interface Listing {
  problem: ContestProblemRow | undefined
  /** The id of the last one on the page before. */
  before: string | undefined
  limit: number
}

/** Newest first. */
export function selectEntrantRuns(db: Db, entrantId: string, listing: Listing): Promise<ContestRunRow[]> {
  const { problem, before, limit } = listing
  const own = db.selectFrom('contest_runs').where('entrant_id', '=', entrantId)
  let query = own.selectAll()
  if (problem) query = query.where('contest_problem_id', '=', problem.id)
  if (before) {
    const sentAt = own.select('submitted_at').where('id', '=', before)
    query = query
      .where('submitted_at', '<=', sentAt)
      .where((eb) => eb('submitted_at', '<', sentAt).or('id', '<', before))
  }
  return query.orderBy('submitted_at', 'desc').orderBy('id', 'desc').limit(limit).execute()
}

/** What one person has sent to a contest, newest first. */
export function selectTrials(db: Db, contestId: string, userId: string, listing: Listing): Promise<ListedSubmission[]> {
  const { problem, before, limit } = listing
  let query = withJudging(db).where('author_id', '=', userId).where('contest_id', '=', contestId)
  if (problem) query = query.where('problem_id', '=', problem.problem_id ?? '')
  if (before) query = query.where('submissions.id', '<', before)
  return query.orderBy('submissions.id', 'desc').limit(limit).execute()
}

export async function findListedSubmissions(db: Db, ids: string[]): Promise<ListedSubmission[]> {
  return ids.length === 0 ? [] : withJudging(db).where('submissions.id', 'in', ids).execute()
}
