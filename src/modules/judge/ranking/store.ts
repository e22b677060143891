import type { SelectQueryBuilder } from 'kysely'
import type { Sql } from '../../../platform/db/database.ts'
import { isOfPublicProblem } from '../submissions/list-store.ts'
import type { SubmissionRow } from '../submissions/tables.ts'
import type { JudgeTables } from '../tables.ts'
import type { SolverRow } from './tables.ts'

type Db = Sql<JudgeTables>

/** Locks the solver's row, which it makes if need be, and raises its version by `step`. */
export function advanceSolver(db: Db, userId: string, step: 0 | 1): Promise<SolverRow> {
  return db
    .insertInto('solvers')
    .values({ user_id: userId, version: step })
    .onConflict((c) => c.column('user_id').doUpdateSet((eb) => ({ version: eb('solvers.version', '+', step) })))
    .returningAll()
    .executeTakeFirstOrThrow()
}

/** Those who have ever been ranked. */
export function selectSolvers(db: Db, after: string, limit: number): Promise<SolverRow[]> {
  const ranked = db.selectFrom('solvers').selectAll().where('version', '>', 0)
  return ranked.where('user_id', '>', after).orderBy('user_id').limit(limit).execute()
}

/** All that a profile or the ranking may tell of. */
function publicResults(db: Db, authorIds: string[]): SelectQueryBuilder<JudgeTables, 'submissions', object> {
  const theirs = db.selectFrom('submissions').where('author_id', 'in', authorIds)
  return theirs.where('is_withheld', '=', 0).where(isOfPublicProblem)
}

/** Oldest first, those of contests too. */
export function selectAccepted(
  db: Db,
  problemId: string,
  after: string,
  limit: number,
): Promise<Pick<SubmissionRow, 'id' | 'author_id'>[]> {
  const ofProblem = db.selectFrom('submissions').select(['id', 'author_id']).where('problem_id', '=', problemId)
  return ofProblem.where('verdict', '=', 'AC').where('id', '>', after).orderBy('id').limit(limit).execute()
}

/** Those who have solved nothing are left out. */
export async function countSolved(db: Db, userIds: string[]): Promise<Map<string, number>> {
  const rows = await publicResults(db, userIds)
    .select((eb) => ['author_id', eb.fn.count<number>('problem_id').distinct().as('solved')])
    .where('verdict', '=', 'AC')
    .groupBy('author_id')
    .execute()
  return new Map(rows.map((row) => [row.author_id, row.solved]))
}

/** In the order of the problem list. */
export function selectSolved(
  db: Db,
  userId: string,
  after: string,
  limit: number,
): Promise<{ problem_id: string; solved_at: number }[]> {
  return publicResults(db, [userId])
    .select((eb) => ['problem_id', eb.fn.min('created_at').as('solved_at')])
    .where('verdict', '=', 'AC')
    .where('problem_id', '>', after)
    .groupBy('problem_id')
    .orderBy('problem_id')
    .limit(limit)
    .execute()
}

/** Oldest first. */
export function selectAttempts(
  db: Db,
  userId: string,
  after: string,
  limit: number,
): Promise<Pick<SubmissionRow, 'id' | 'verdict' | 'created_at'>[]> {
  const attempts = publicResults(db, [userId]).select(['id', 'verdict', 'created_at'])
  return attempts.where('id', '>', after).orderBy('id').limit(limit).execute()
}
