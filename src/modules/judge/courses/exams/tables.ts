import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

/** One class's own time for an exam. It outlives the class, since the marks of those who sat it depend on it. */
export interface SittingRow {
  assignment_id: string
  class_id: string
  opens_at: number
  due_at: number
}

/** A student who has started an exam. */
export interface AttendanceRow {
  assignment_id: string
  user_id: string
  /** Their class at the start. Its sitting stays theirs, so that changing class gives no second one. */
  class_id: string | null
  started_at: number
  /** Where they last started from. */
  address: string
  handed_in_at: number | null
}

export interface ExamTables {
  exam_sittings: SittingRow
  exam_attendance: AttendanceRow
}

export const placements: Placements<ExamTables> = { exam_sittings: 'unsharded', exam_attendance: 'unsharded' }

const exams: Migration = {
  name: 'exams',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('exam_sittings')
      .addColumn('assignment_id', key, (c) => c.notNull().references('assignments.id').onDelete('cascade'))
      .addColumn('class_id', key, (c) => c.notNull())
      .addColumn('opens_at', 'bigint', (c) => c.notNull())
      .addColumn('due_at', 'bigint', (c) => c.notNull())
      .addPrimaryKeyConstraint('exam_sittings_key', ['assignment_id', 'class_id'])
      .execute()
    await schema
      .createTable('exam_attendance')
      .addColumn('assignment_id', key, (c) => c.notNull().references('assignments.id').onDelete('cascade'))
      .addColumn('user_id', key, (c) => c.notNull())
      .addColumn('class_id', key)
      .addColumn('started_at', 'bigint', (c) => c.notNull())
      .addColumn('address', 'text', (c) => c.notNull())
      .addColumn('handed_in_at', 'bigint')
      .addPrimaryKeyConstraint('exam_attendance_key', ['assignment_id', 'user_id'])
      .execute()
  },
}

export const migrations: Migration[] = [exams]
