import type { SelectQueryBuilder } from 'kysely'
import type { Sql } from '../../../../platform/db/database.ts'
import type { RejudgeRow } from '../../rejudging/tables.ts'
import type { JudgeTables } from '../../tables.ts'
import type { ContestRejudgeRow } from './tables.ts'

type Db = Sql<JudgeTables>

export type JuryRejudge = RejudgeRow & ContestRejudgeRow

function rejudges(db: Db): SelectQueryBuilder<JudgeTables, 'contest_rejudges' | 'rejudges', JuryRejudge> {
  return db
    .selectFrom('contest_rejudges')
    .innerJoin('rejudges', 'rejudges.id', 'contest_rejudges.id')
    .selectAll('rejudges')
    .selectAll('contest_rejudges')
    .$castTo<JuryRejudge>()
}

export async function insertContestRejudge(db: Db, row: ContestRejudgeRow): Promise<void> {
  await db.insertInto('contest_rejudges').values(row).execute()
}

export function findContestRejudge(db: Db, id: string): Promise<JuryRejudge | undefined> {
  return rejudges(db).where('contest_rejudges.id', '=', id).executeTakeFirst()
}

/** Newest first. */
export function selectContestRejudges(
  db: Db,
  contestId: string,
  before: string | undefined,
  limit: number,
): Promise<JuryRejudge[]> {
  const query = rejudges(db).where('contest_rejudges.contest_id', '=', contestId)
  const older = before ? query.where('contest_rejudges.id', '<', before) : query
  return older.orderBy('contest_rejudges.id', 'desc').limit(limit).execute()
}

export async function updateContestRejudge(db: Db, id: string, change: Partial<ContestRejudgeRow>): Promise<void> {
  await db.updateTable('contest_rejudges').set(change).where('id', '=', id).execute()
}

/** Those that are neither cancelled nor wholly applied. None opens while the caller holds the contest. */
export async function countOpenRejudges(db: Db, contestId: string): Promise<number> {
  const ofContest = db.selectFrom('contest_rejudges').select('id').where('contest_id', '=', contestId)
  return (await ofContest.where('state', 'in', ['held', 'applying']).execute()).length
}
