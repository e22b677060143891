import type { Sql } from '../../../platform/db/database.ts'
import type { JudgeTables } from '../tables.ts'

type Db = Sql<JudgeTables>

export async function selectCarried(db: Db, table: string, ids: number[]): Promise<Set<number>> {
  const ofTable = db.selectFrom('leverage_rows').select('source_id').where('source_table', '=', table)
  return new Set((await ofTable.where('source_id', 'in', ids).execute()).map((row) => row.source_id))
}

/** False when some were carried already. */
export async function markCarried(db: Db, source_table: string, ids: number[]): Promise<boolean> {
  const marked = await db
    .insertInto('leverage_rows')
    .values(ids.map((source_id) => ({ source_table, source_id })))
    .onConflict((c) => c.doNothing())
    .returning('source_id')
    .execute()
  return marked.length === ids.length
}

export async function findTerm(db: Db, name: string): Promise<string | undefined> {
  return (await db.selectFrom('leverage_terms').select('value').where('name', '=', name).executeTakeFirst())?.value
}

export async function settleTerm(db: Db, name: string, value: string): Promise<void> {
  const insert = db.insertInto('leverage_terms').values({ name, value })
  await insert.onConflict((c) => c.doNothing()).execute()
}

/** The ids of its problems and of its entrants, by the problem and the user. */
export async function selectContestParts(db: Db, id: string): Promise<[Map<string, string>, Map<string, string>]> {
  const places = await db.selectFrom('contest_problems').selectAll().where('contest_id', '=', id).execute()
  const members = await db.selectFrom('contest_members').selectAll().where('contest_id', '=', id).execute()
  return [
    new Map(places.map((place) => [place.problem_id ?? '', place.id])),
    new Map(members.map((member) => [member.user_id, member.entrant_id])),
  ]
}

export function selectCoursePlaces(
  db: Db,
  courseId: string,
): Promise<{ id: string; assignment_id: string; problem_id: string }[]> {
  return db
    .selectFrom('assignment_problems')
    .innerJoin('assignments', 'assignments.id', 'assignment_id')
    .select(['assignment_problems.id', 'assignment_id', 'problem_id'])
    .where('course_id', '=', courseId)
    .orderBy('assignment_id', 'desc')
    .execute()
}
