import type { Sql } from '../../../platform/db/database.ts'
import type { JudgeTables } from '../tables.ts'
import type { AssignmentProblemRow, AssignmentRow } from './assignments/tables.ts'
import type { CourseMemberRow } from './members/tables.ts'
import type { CourseRow } from './setup/tables.ts'

type Db = Sql<JudgeTables>

export function findCourse(db: Db, id: string): Promise<CourseRow | undefined> {
  return db.selectFrom('courses').selectAll().where('id', '=', id).executeTakeFirst()
}

/** The course as it is now. No other transaction that holds it runs until this one ends. */
export function holdCourse(db: Db, id: string): Promise<CourseRow | undefined> {
  const hold = db.updateTable('courses').set((eb) => ({ created_at: eb.ref('created_at') }))
  return hold.where('id', '=', id).returningAll().executeTakeFirst()
}

export function findMember(db: Db, course_id: string, user_id: string): Promise<CourseMemberRow | undefined> {
  const members = db.selectFrom('course_members').selectAll()
  return members.where((eb) => eb.and({ course_id, user_id })).executeTakeFirst()
}

export function findAssignment(db: Db, id: string): Promise<AssignmentRow | undefined> {
  return db.selectFrom('assignments').selectAll().where('id', '=', id).executeTakeFirst()
}

export function selectAssignmentProblems(db: Db, assignmentId: string): Promise<AssignmentProblemRow[]> {
  const problems = db.selectFrom('assignment_problems').selectAll().where('assignment_id', '=', assignmentId)
  return problems.orderBy('position').execute()
}
