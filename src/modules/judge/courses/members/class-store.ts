import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { ClassRow } from './tables.ts'

type Db = Sql<JudgeTables>

/** Class 9 comes before class 10. */
export const byNumbers = new Intl.Collator('en', { numeric: true }).compare

export async function selectClasses(db: Db, courseId: string): Promise<ClassRow[]> {
  const rows = await db.selectFrom('course_classes').selectAll().where('course_id', '=', courseId).execute()
  return rows.sort((a, b) => byNumbers(a.name, b.name))
}

export async function countByClass(db: Db, courseId: string): Promise<Map<string | null, number>> {
  const students = db.selectFrom('course_members').where((eb) => eb.and({ course_id: courseId, role: 'student' }))
  const counted = students.select((eb) => ['class_id', eb.fn.countAll().as('count')]).groupBy('class_id')
  return new Map((await counted.execute()).map((row) => [row.class_id, Number(row.count)]))
}

export async function insertClasses(db: Db, rows: ClassRow[]): Promise<void> {
  if (rows.length > 0) await db.insertInto('course_classes').values(rows).execute()
}

export async function updateClass(db: Db, id: string, name: string): Promise<void> {
  await db.updateTable('course_classes').set({ name }).where('id', '=', id).execute()
}

export async function deleteClassRow(db: Db, id: string): Promise<void> {
  await db.deleteFrom('course_classes').where('id', '=', id).execute()
}
