import { type RawBuilder, type SqlBool, sql } from 'kysely'
import { MINUTE_MS } from '../../../../platform/clock.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { AssignmentRow } from './tables.ts'

type Db = Sql<JudgeTables>

export async function insertAssignment(db: Db, row: AssignmentRow): Promise<void> {
  await db.insertInto('assignments').values(row).execute()
}

export async function updateAssignment(db: Db, id: string, change: Partial<AssignmentRow>): Promise<void> {
  await db.updateTable('assignments').set(change).where('id', '=', id).execute()
}

export async function deleteAssignmentRow(db: Db, id: string): Promise<void> {
  await db.deleteFrom('assignments').where('id', '=', id).execute()
}

export async function countAssignments(db: Db, courseId: string): Promise<number> {
  const counted = db.selectFrom('assignments').select(({ fn }) => fn.countAll<number>().as('count'))
  return (await counted.where('course_id', '=', courseId).executeTakeFirstOrThrow()).count
}

export async function hasRowsIn(db: Db, table: 'assignment_tries' | 'exam_attendance', id: string): Promise<boolean> {
  const first = db.selectFrom(table).select('user_id').where('assignment_id', '=', id).limit(1)
  return (await first.executeTakeFirst()) !== undefined
}

/** A course has few enough to read them all. */
export function selectAssignments(db: Db, courseId: string, hasDrafts: boolean): Promise<AssignmentRow[]> {
  const all = db.selectFrom('assignments').selectAll().where('course_id', '=', courseId)
  return (hasDrafts ? all : all.where('is_published', '=', 1)).orderBy('due_at').orderBy('id').execute()
}

/** Those that a student may still work on, and some that have closed for them, which only their terms can tell. */
export function selectUnclosed(
  db: Db,
  userId: string,
  nowMs: number,
  limit: number,
): Promise<(AssignmentRow & { course_title: string })[]> {
  // In minutes, as a year of milliseconds overflows PostgreSQL's integer.
  const isRecent = (deadline: string): RawBuilder<SqlBool> =>
    sql`(${nowMs} - ${sql.ref(deadline)}) / ${sql.lit(MINUTE_MS)} <= late_minutes + coalesce(extra_minutes, 0)`
  return db
    .selectFrom('course_members as member')
    .innerJoin('courses', 'courses.id', 'member.course_id')
    .innerJoin('assignments', 'assignments.course_id', 'courses.id')
    .leftJoin('assignment_extensions as own', (join) =>
      join.onRef('own.assignment_id', '=', 'assignments.id').onRef('own.user_id', '=', 'member.user_id'),
    )
    .selectAll('assignments')
    .select('courses.title as course_title')
    .where('member.user_id', '=', userId)
    .where('member.role', '=', 'student')
    .where('courses.archived_at', 'is', null)
    .where('is_published', '=', 1)
    .where((eb) => {
      const sittings = eb.selectFrom('exam_sittings as sitting').select('sitting.class_id')
      const toCome = sittings.whereRef('sitting.assignment_id', '=', 'assignments.id').where(isRecent('sitting.due_at'))
      return eb.or([isRecent('assignments.due_at'), isRecent('own.due_at'), eb.exists(toCome)])
    })
    .orderBy('assignments.due_at')
    .limit(limit)
    .execute()
}

export async function countProblems(db: Db, ids: string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map()
  const rows = await db
    .selectFrom('assignment_problems')
    .select(({ fn }) => ['assignment_id', fn.countAll<number>().as('count')])
    .where('assignment_id', 'in', ids)
    .groupBy('assignment_id')
    .execute()
  return new Map(rows.map((row) => [row.assignment_id, row.count]))
}

/** Of those who are its students now. */
export async function countSubmitters(db: Db, { id, course_id }: AssignmentRow): Promise<number> {
  const tries = db.selectFrom('assignment_tries as try').select('try.id').where('try.assignment_id', '=', id)
  const { count } = await db
    .selectFrom('course_members as member')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .where((eb) => eb.and({ course_id, role: 'student' }))
    .where((eb) => eb.exists(tries.where('try.user_id', '=', sql.ref<string>('member.user_id'))))
    .executeTakeFirstOrThrow()
  return count
}
