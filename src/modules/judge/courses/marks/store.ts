import { sql } from 'kysely'
import type { CourseClass } from '../../../../contracts/judge/courses/courses.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { prepared } from '../../../../platform/db/prepared.ts'
import { contains } from '../../../../platform/db/search.ts'
import type { ProblemRow } from '../../problems/tables.ts'
import type { JudgeTables } from '../../tables.ts'
import type { AssignmentProblemRow, AssignmentRow } from '../assignments/tables.ts'
import type { CourseMemberRow } from '../members/tables.ts'
import type { TryRow } from '../working/tables.ts'
import type { OverrideRow } from './tables.ts'

type Db = Sql<JudgeTables>
export type StudentRow = Pick<CourseMemberRow, 'user_id' | 'name' | 'class_id'>
export type TitledProblem = AssignmentProblemRow & Pick<ProblemRow, 'title' | 'titles' | 'visibility'>

export interface StudentFilter {
  /** Null asks for those in no class. */
  classId?: string | null | undefined
  q?: string | undefined
  userIds?: string[]
}

export function selectStudents(
  db: Db,
  courseId: string,
  { classId, q, userIds }: StudentFilter,
): Promise<StudentRow[]> {
  let query = db.selectFrom('course_members').where('course_id', '=', courseId).where('role', '=', 'student')
  if (classId !== undefined) query = query.where('class_id', classId === null ? 'is' : '=', classId)
  if (q) query = query.where(contains('search_text', q))
  if (userIds) query = query.where('user_id', 'in', userIds)
  return query.select(['user_id', 'name', 'class_id']).execute()
}

export function selectClasses(db: Db, courseId: string): Promise<CourseClass[]> {
  return db.selectFrom('course_classes').select(['id', 'name']).where('course_id', '=', courseId).execute()
}

/** The first that is due comes first. */
export function selectPublishedAssignments(db: Db, courseId: string): Promise<AssignmentRow[]> {
  const assignments = db.selectFrom('assignments').selectAll().where('course_id', '=', courseId)
  return assignments.where('is_published', '=', 1).orderBy('due_at').orderBy('id').execute()
}

export const selectTitledProblems = prepared((db: Db, $: { assignmentIds: string[] }) =>
  db
    .selectFrom('assignment_problems as placed')
    .innerJoin('problems', 'problems.id', 'placed.problem_id')
    .selectAll('placed')
    .select(['problems.title', 'problems.titles', 'problems.visibility'])
    .where('placed.assignment_id', 'in', $.assignmentIds)
    .orderBy('placed.position'),
)

/** By student, oldest first. */
export const selectTriesAfter = prepared(
  (db: Db, $: { assignmentId: string; userIds: string[]; userId: string; id: string; limit: number }) =>
    db
      .selectFrom('assignment_tries')
      .selectAll()
      .where('assignment_id', '=', $.assignmentId)
      .where('user_id', 'in', $.userIds)
      .where(sql<boolean>`(user_id, id) > (${$.userId}, ${$.id})`)
      .orderBy('user_id')
      .orderBy('id')
      .limit($.limit),
)

export function selectNewestTries(db: Db, problemId: string, userId: string, limit: number): Promise<TryRow[]> {
  const tries = db.selectFrom('assignment_tries').selectAll().where('assignment_problem_id', '=', problemId)
  return tries.where('user_id', '=', userId).orderBy('id', 'desc').limit(limit).execute()
}

export const selectOverrides = prepared((db: Db, $: { assignmentId: string; userIds: string[] }) =>
  db
    .selectFrom('mark_overrides')
    .selectAll()
    .where('assignment_id', '=', $.assignmentId)
    .where('user_id', 'in', $.userIds),
)

export async function saveOverride(db: Db, row: OverrideRow): Promise<void> {
  const { points, comment, author_id, created_at } = row
  await db
    .insertInto('mark_overrides')
    .values(row)
    .onConflict((c) =>
      c.columns(['assignment_id', 'user_id', 'target']).doUpdateSet({ points, comment, author_id, created_at }),
    )
    .execute()
}

export function deleteOverride(
  db: Db,
  key: Pick<OverrideRow, 'assignment_id' | 'user_id' | 'target'>,
): Promise<OverrideRow | undefined> {
  const matching = db.deleteFrom('mark_overrides').where((eb) => eb.and(key))
  return matching.returningAll().executeTakeFirst()
}

export const selectLanguages = prepared((db: Db, $: { submissionIds: string[] }) =>
  db.selectFrom('submissions').select(['id', 'language']).where('id', 'in', $.submissionIds),
)

export const selectSource = prepared((db: Db, $: { submissionId: string }) =>
  db.selectFrom('submission_sources').select('source').where('submission_id', '=', $.submissionId),
)
