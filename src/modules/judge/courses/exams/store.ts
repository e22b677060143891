import type { Sql } from '../../../../platform/db/database.ts'
import { prepared } from '../../../../platform/db/prepared.ts'
import type { JudgeTables } from '../../tables.ts'
import type { AssignmentRow } from '../assignments/tables.ts'
import type { ClassRow, CourseMemberRow } from '../members/tables.ts'
import type { AttendanceRow, SittingRow } from './tables.ts'

type Db = Sql<JudgeTables>
type Some = { assignmentId: string; userIds: string[] }

export function selectSittings(db: Db, assignmentId: string): Promise<SittingRow[]> {
  return db.selectFrom('exam_sittings').selectAll().where('assignment_id', '=', assignmentId).execute()
}

export async function replaceSittings(db: Db, id: string, classIds: string[], rows: SittingRow[]): Promise<void> {
  if (classIds.length === 0) return
  await db.deleteFrom('exam_sittings').where('assignment_id', '=', id).where('class_id', 'in', classIds).execute()
  if (rows.length > 0) await db.insertInto('exam_sittings').values(rows).execute()
}

export function selectClasses(db: Db, courseId: string): Promise<ClassRow[]> {
  return db.selectFrom('course_classes').selectAll().where('course_id', '=', courseId).orderBy('name').execute()
}

export const selectAttendance = prepared((db: Db, $: Some) =>
  db
    .selectFrom('exam_attendance')
    .selectAll()
    .where('assignment_id', '=', $.assignmentId)
    .where('user_id', 'in', $.userIds),
)

export const selectExtraMinutes = prepared((db: Db, $: Some) =>
  db
    .selectFrom('assignment_extensions')
    .select(['user_id', 'extra_minutes'])
    .where('assignment_id', '=', $.assignmentId)
    .where('user_id', 'in', $.userIds),
)

export const selectMembers = prepared((db: Db, $: { courseId: string; userIds: string[] }) =>
  db
    .selectFrom('course_members')
    .select(['user_id', 'class_id', 'role'])
    .where('course_id', '=', $.courseId)
    .where('user_id', 'in', $.userIds),
)

export type Student = Pick<CourseMemberRow, 'user_id' | 'class_id' | 'name' | 'search_text'>

export function selectStudents(db: Db, course_id: string, after: string, limit: number): Promise<Student[]> {
  return db
    .selectFrom('course_members')
    .select(['user_id', 'class_id', 'name', 'search_text'])
    .where((eb) => eb.and({ course_id, role: 'student' }))
    .where('user_id', '>', after)
    .orderBy('user_id')
    .limit(limit)
    .execute()
}

export async function selectExamIds(db: Db, course_id: string): Promise<string[]> {
  const exams = db.selectFrom('assignments').select('id')
  return (await exams.where((eb) => eb.and({ course_id, is_exam: 1 })).execute()).map(({ id }) => id)
}

/** Starting again keeps the first start and its class. */
export async function putAttendance(db: Db, row: AttendanceRow): Promise<void> {
  await db
    .insertInto('exam_attendance')
    .values(row)
    .onConflict((c) => c.columns(['assignment_id', 'user_id']).doUpdateSet({ address: row.address }))
    .execute()
}

/** False when that changes nothing. */
export async function setHandedIn(db: Db, assignment_id: string, user_id: string, at: number | null): Promise<boolean> {
  const result = await db
    .updateTable('exam_attendance')
    .set({ handed_in_at: at })
    .where((eb) => eb.and({ assignment_id, user_id }))
    .where('handed_in_at', at === null ? 'is not' : 'is', null)
    .executeTakeFirst()
  return result.numUpdatedRows > 0
}

export async function putExtraMinutes(db: Db, assignment_id: string, user_id: string, minutes: number): Promise<void> {
  await db
    .insertInto('assignment_extensions')
    .values({ assignment_id, user_id, due_at: null, extra_minutes: minutes, note: '' })
    .onConflict((c) => c.columns(['assignment_id', 'user_id']).doUpdateSet({ extra_minutes: minutes }))
    .execute()
  await db
    .deleteFrom('assignment_extensions')
    .where((eb) => eb.and({ assignment_id, user_id, extra_minutes: 0, note: '' }))
    .where('due_at', 'is', null)
    .execute()
}

export async function updateExam(db: Db, id: string, change: Partial<AssignmentRow>): Promise<void> {
  await db.updateTable('assignments').set(change).where('id', '=', id).execute()
}

export const countTries = prepared((db: Db, $: Some) =>
  db
    .selectFrom('assignment_tries')
    .select((eb) => ['user_id', eb.fn.countAll<number>().as('count')])
    .where('assignment_id', '=', $.assignmentId)
    .where('user_id', 'in', $.userIds)
    .groupBy('user_id'),
)
