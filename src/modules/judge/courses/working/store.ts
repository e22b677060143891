import type { Sql } from '../../../../platform/db/database.ts'
import type { SubmissionRow } from '../../submissions/tables.ts'
import type { JudgeTables } from '../../tables.ts'
import type { AssignmentProblemRow } from '../assignments/tables.ts'
import { isResultHeld } from './held-results.ts'
import type { TryRow } from './tables.ts'

type Db = Sql<JudgeTables>

export async function insertTry(db: Db, row: TryRow): Promise<void> {
  await db.insertInto('assignment_tries').values(row).execute()
}

/** Undefined for a trial of the staff's, which is no try. */
export function setTryResult(
  db: Db,
  id: string,
  result: Pick<TryRow, 'verdict' | 'share'>,
): Promise<TryRow | undefined> {
  return db.updateTable('assignment_tries').set(result).where('id', '=', id).returningAll().executeTakeFirst()
}

export async function selectTryIds(db: Db, ids: string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set()
  const rows = await db.selectFrom('assignment_tries').select('id').where('id', 'in', ids).execute()
  return new Set(rows.map(({ id }) => id))
}

export async function areResultsHeld(db: Db, submissionId: string): Promise<boolean> {
  const held = db.selectFrom('submissions').select('id').where('id', '=', submissionId).where(isResultHeld)
  return (await held.executeTakeFirst()) !== undefined
}

export function findPlace(
  db: Db,
  assignment_id: string,
  problem_id: string,
): Promise<AssignmentProblemRow | undefined> {
  const places = db.selectFrom('assignment_problems').selectAll()
  return places.where((eb) => eb.and({ assignment_id, problem_id })).executeTakeFirst()
}

/** The assignments of this person's courses that hold a problem, the last to open first, and none that is to come. */
export async function selectAssignmentsWith(
  db: Db,
  problemId: string,
  userId: string,
  nowMs: number,
  limit: number,
): Promise<string[]> {
  const rows = await db
    .selectFrom('assignment_problems as placed')
    .innerJoin('assignments', 'assignments.id', 'placed.assignment_id')
    .innerJoin('course_members as member', 'member.course_id', 'assignments.course_id')
    .select('assignments.id')
    .where('placed.problem_id', '=', problemId)
    .where('member.user_id', '=', userId)
    .where((eb) =>
      eb.or([
        eb('member.role', '!=', 'student'),
        eb('is_published', '=', 1).and(eb('is_exam', '=', 1).or('opens_at', '<=', nowMs)),
      ]),
    )
    .orderBy('opens_at', 'desc')
    .limit(limit)
    .execute()
  return rows.map(({ id }) => id)
}

export type Tally = Pick<TryRow, 'assignment_id' | 'assignment_problem_id' | 'verdict'> & { count: number }

/** One student's tries, by problem and verdict. */
export async function tallyTries(db: Db, assignmentIds: string[], userId: string): Promise<Tally[]> {
  if (assignmentIds.length === 0) return []
  return db
    .selectFrom('assignment_tries')
    .select(({ fn }) => ['assignment_id', 'assignment_problem_id', 'verdict', fn.countAll<number>().as('count')])
    .where('assignment_id', 'in', assignmentIds)
    .where('user_id', '=', userId)
    .groupBy(['assignment_id', 'assignment_problem_id', 'verdict'])
    .execute()
}

/** The students' submissions that are not yet as `is_withheld` says. */
export async function selectTriesToTurn(db: Db, assignmentId: string, to: 0 | 1, limit: number): Promise<string[]> {
  const rows = await db
    .selectFrom('submissions')
    .innerJoin('assignment_tries as try', 'try.id', 'submissions.id')
    .select('submissions.id')
    .where('submissions.assignment_id', '=', assignmentId)
    .where('is_withheld', '=', to ? 0 : 1)
    .orderBy('submissions.id')
    .limit(limit)
    .execute()
  return rows.map(({ id }) => id)
}

/** Returns those that it changed. */
export function setWithheld(db: Db, ids: string[], is_withheld: 0 | 1): Promise<SubmissionRow[]> {
  const turn = db.updateTable('submissions').set({ is_withheld }).where('id', 'in', ids)
  return turn.where('is_withheld', '!=', is_withheld).returningAll().execute()
}

export async function selectMemberNames(db: Db, courseId: string, userIds: string[]): Promise<Map<string, string>> {
  if (userIds.length === 0) return new Map()
  const members = db.selectFrom('course_members').select(['user_id', 'name']).where('course_id', '=', courseId)
  return new Map((await members.where('user_id', 'in', userIds).execute()).map((row) => [row.user_id, row.name]))
}
