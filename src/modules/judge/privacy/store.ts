import type { Sql } from '../../../platform/db/database.ts'
import type { JudgeTables } from '../tables.ts'

type Db = Sql<JudgeTables>

export interface Entry {
  /** The contest's. */
  id: string
  entrant_id: string
  name: string
  organisation: string | null
  room: string
  seat: string
  created_at: number
}

export interface Question {
  id: string
  contest_id: string
  text: string
  created_at: number
}

export function selectEntries(db: Db, userId: string, after: string, limit: number): Promise<Entry[]> {
  return db
    .selectFrom('contest_members as member')
    .innerJoin('contest_entrants as entrant', 'entrant.id', 'member.entrant_id')
    .leftJoin('contest_organisations as organisation', 'organisation.id', 'entrant.organisation_id')
    .select(['member.contest_id as id', 'entrant_id', 'entrant.name', 'organisation.name as organisation'])
    .select(['room', 'seat', 'entrant.created_at'])
    .where('member.user_id', '=', userId)
    .where('member.contest_id', '>', after)
    .orderBy('member.contest_id')
    .limit(limit)
    .execute()
}

/** Also those that they asked for a team which they have since left. */
export function selectQuestions(db: Db, userId: string, after: string, limit: number): Promise<Question[]> {
  return db
    .selectFrom('contest_clarifications')
    .select(['id', 'contest_id', 'text', 'created_at'])
    .where('from_entrant_id', 'is not', null)
    .where('author_id', '=', userId)
    .where('id', '>', after)
    .orderBy('id')
    .limit(limit)
    .execute()
}

/** The courses that they are in, have left or are invited to. */
export function selectCourseIds(db: Db, userId: string, after: string, limit: number): Promise<{ id: string }[]> {
  const from = (table: 'course_members' | 'course_departures' | 'course_invitations') =>
    db.selectFrom(table).select('course_id as id').where('user_id', '=', userId).where('course_id', '>', after)
  return from('course_members')
    .union(from('course_departures'))
    .union(from('course_invitations'))
    .orderBy('id')
    .limit(limit)
    .execute()
}

export function selectOwnSubmissions(
  db: Db,
  userId: string,
  after: string,
  limit: number,
): Promise<{ id: string; language: string }[]> {
  const own = db.selectFrom('submissions').select(['id', 'language']).where('author_id', '=', userId)
  return own.where('id', '>', after).orderBy('id').limit(limit).execute()
}

/** In one that is not finalised and ends after that time. Also for a team which they have since left. */
export async function hasRunInOpenContest(db: Db, userId: string, endsAfterMs: number): Promise<boolean> {
  const run = await db
    .selectFrom('submissions')
    .innerJoin('contest_runs as run', 'run.submission_id', 'submissions.id')
    .innerJoin('contests', 'contests.id', 'run.contest_id')
    .select('run.id')
    .where('submissions.author_id', '=', userId)
    .where('contests.ends_at', '>', endsAfterMs)
    .where('contests.finalized_at', 'is', null)
    .limit(1)
    .executeTakeFirst()
  return run !== undefined
}

/** As a student, in a course that was not archived by that time. Also in one that they have since left. */
export async function hasCourseWork(db: Db, userId: string, archivedByMs: number): Promise<boolean> {
  const work = await db
    .selectFrom('submissions')
    .innerJoin('assignment_tries as tried', 'tried.id', 'submissions.id')
    .innerJoin('assignments', 'assignments.id', 'tried.assignment_id')
    .innerJoin('courses', 'courses.id', 'assignments.course_id')
    .select('tried.id')
    .where('submissions.author_id', '=', userId)
    .where((eb) => eb('courses.archived_at', 'is', null).or('courses.archived_at', '>', archivedByMs))
    .limit(1)
    .executeTakeFirst()
  return work !== undefined
}
