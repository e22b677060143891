import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { AssignmentProblemRow, AssignmentRow } from '../assignments/tables.ts'
import type { SittingRow } from '../exams/tables.ts'
import type { CourseMemberRow } from '../members/tables.ts'
import type { CourseRow } from './tables.ts'

type Db = Sql<JudgeTables>

/** False when the id is taken. */
export async function insertCourseIfFree(db: Db, row: CourseRow): Promise<boolean> {
  const insert = db
    .insertInto('courses')
    .values(row)
    .onConflict((c) => c.doNothing())
  return (await insert.returning('id').executeTakeFirst()) !== undefined
}

export async function updateCourse(db: Db, id: string, change: Partial<CourseRow>): Promise<void> {
  await db
    .updateTable('courses')
    .set({ id, ...change })
    .where('id', '=', id)
    .execute()
}

export async function deleteCourseRow(db: Db, id: string): Promise<void> {
  await db.deleteFrom('courses').where('id', '=', id).execute()
}

export function findCourseByCode(db: Db, code: string): Promise<CourseRow | undefined> {
  return db.selectFrom('courses').selectAll().where('join_code', '=', code).executeTakeFirst()
}

export type ListedCourse = Pick<CourseRow, 'id' | 'title' | 'term' | 'archived_at'> & {
  role: CourseMemberRow['role'] | null
  class_id: string | null
  class_name: string | null
}

interface CourseFilter {
  /** Also those that the user is not in. */
  all: boolean
  archived: boolean | undefined
  before: string | undefined
  limit: number
}

/** Newest first. */
export function selectCourses(
  db: Db,
  userId: string,
  { all, archived, before, limit }: CourseFilter,
): Promise<ListedCourse[]> {
  let query = db
    .selectFrom('courses')
    .leftJoin('course_members as m', (join) =>
      join.onRef('m.course_id', '=', 'courses.id').on('m.user_id', '=', userId),
    )
    .leftJoin('course_classes as c', 'c.id', 'm.class_id')
    .select(['courses.id', 'title', 'term', 'archived_at', 'm.role', 'm.class_id', 'c.name as class_name'])
  if (!all) query = query.where('m.user_id', '=', userId)
  if (archived !== undefined) query = query.where('archived_at', archived ? 'is not' : 'is', null)
  if (before) query = query.where('courses.id', '<', before)
  return query.orderBy('courses.id', 'desc').limit(limit).execute()
}

export async function hasWork(db: Db, courseId: string): Promise<boolean> {
  const assignments = db.selectFrom('assignments').select('id').where('course_id', '=', courseId)
  const work = db.selectFrom('assignment_tries').select('id').where('assignment_id', 'in', assignments)
  return (await work.limit(1).executeTakeFirst()) !== undefined
}

export function selectAssignments(db: Db, courseId: string): Promise<AssignmentRow[]> {
  return db.selectFrom('assignments').selectAll().where('course_id', '=', courseId).orderBy('id').execute()
}

export function selectSittings(db: Db, assignmentId: string): Promise<SittingRow[]> {
  return db.selectFrom('exam_sittings').selectAll().where('assignment_id', '=', assignmentId).execute()
}

export async function insertWholeAssignment(
  db: Db,
  assignment: AssignmentRow,
  problems: AssignmentProblemRow[],
  sittings: SittingRow[] = [],
): Promise<void> {
  await db.insertInto('assignments').values(assignment).execute()
  if (problems.length > 0) await db.insertInto('assignment_problems').values(problems).execute()
  if (sittings.length > 0) await db.insertInto('exam_sittings').values(sittings).execute()
}
