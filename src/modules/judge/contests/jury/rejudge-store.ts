import type { Sql } from '../../../../platform/db/database.ts'
import type { RejudgeRow } from '../../rejudging/tables.ts'
import type { JudgeTables } from '../../tables.ts'
import type { ContestRejudgeRow } from './tables.ts'

type Db = Sql<JudgeTables>

export type JuryRejudge = RejudgeRow & ContestRejudgeRow

export async function countOpenRejudges(db: Db, contestId: string): Promise<number> {
  const rejudges = db.selectFrom('contest_rejudges').select('id').where('contest_id', '=', contestId)
  return (await rejudges.where('state', 'in', ['held', 'applying']).execute()).length
}

/** One that is neither cancelled nor wholly applied. None opens while the caller holds the contest. */
export async function hasOpenRejudge(db: Db, contestId: string): Promise<boolean> {
  return (await countOpenRejudges(db, contestId)) > 0
}
