import type { Sql } from '../../../../platform/db/database.ts'
import type { SubmissionRow } from '../../submissions/tables.ts'
import type { JudgeTables } from '../../tables.ts'
import type { ContestRow } from '../setup/tables.ts'
import type { PlacedProblem } from '../store.ts'
import type { ContestRunRow } from './tables.ts'

type Db = Sql<JudgeTables>

export async function insertContestRun(db: Db, row: ContestRunRow): Promise<void> {
  await db.insertInto('contest_runs').values(row).execute()
}

export function findContestRun(db: Db, id: string): Promise<ContestRunRow | undefined> {
  return db.selectFrom('contest_runs').selectAll().where('id', '=', id).executeTakeFirst()
}

export async function countUnjudgedRuns(db: Db, entrantId: string, atMost: number): Promise<number> {
  const runs = db.selectFrom('contest_runs').select('id').where('entrant_id', '=', entrantId)
  return (await runs.where('verdict', 'is', null).limit(atMost).execute()).length
}

export function findPlacedProblem(db: Db, contestId: string, problemId: string): Promise<PlacedProblem | undefined> {
  const placed = db.selectFrom('contest_problems').selectAll().where('contest_id', '=', contestId)
  return placed.where('problem_id', '=', problemId).executeTakeFirst()
}

/** The contests that hold a problem and may open it to this person or guest, the last to end first. */
export function selectPlacesOf(
  db: Db,
  problemId: string,
  userId: string,
  nowMs: number,
  limit: number,
): Promise<Pick<PlacedProblem, 'contest_id' | 'is_borrowed'>[]> {
  return db
    .selectFrom('contest_problems')
    .innerJoin('contests', 'contests.id', 'contest_problems.contest_id')
    .select(['contest_id', 'is_borrowed'])
    .where('problem_id', '=', problemId)
    .where((eb) =>
      eb.or([
        eb('entry', '=', 'public').and('starts_at', '<=', nowMs).and('ends_at', '>', nowMs),
        eb('owner_id', '=', userId),
        ...(['contest_members', 'contest_staff'] as const).map((people) =>
          eb('contests.id', 'in', db.selectFrom(people).select('contest_id').where('user_id', '=', userId)),
        ),
      ]),
    )
    .orderBy('ends_at', 'desc')
    .limit(limit)
    .execute()
}

export type Placing = Pick<ContestRow, 'id' | 'title' | 'rules'> &
  Pick<PlacedProblem, 'problem_id' | 'label' | 'is_borrowed'> & { placed_title: string }

/** Where these submissions were sent. It may hold more than they need. */
export async function selectPlacings(
  db: Db,
  submissions: Pick<SubmissionRow, 'contest_id' | 'problem_id'>[],
): Promise<Placing[]> {
  const contestIds = [...new Set(submissions.flatMap((row) => row.contest_id ?? []))]
  if (contestIds.length === 0) return []
  return db
    .selectFrom('contest_problems')
    .innerJoin('contests', 'contests.id', 'contest_problems.contest_id')
    .select(['contests.id', 'contests.title', 'rules', 'problem_id', 'label', 'is_borrowed'])
    .select('contest_problems.title as placed_title')
    .where('contest_id', 'in', contestIds)
    .where('problem_id', 'in', [...new Set(submissions.map((row) => row.problem_id))])
    .execute()
}

export async function selectWithheldIds(db: Db, contestId: string, limit: number): Promise<string[]> {
  const withheld = db.selectFrom('submissions').select('id').where('contest_id', '=', contestId)
  return (await withheld.where('is_withheld', '=', 1).orderBy('id').limit(limit).execute()).map(({ id }) => id)
}

/** Returns those that were still withheld. */
export async function releaseSubmissions(db: Db, ids: string[], contestId: string | null): Promise<SubmissionRow[]> {
  if (ids.length === 0) return []
  const release = db.updateTable('submissions').set({ is_withheld: 0, contest_id: contestId })
  return release.where('id', 'in', ids).where('is_withheld', '=', 1).returningAll().execute()
}
