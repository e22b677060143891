import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

export interface AssignmentRow {
  id: string
  course_id: string
  title: string
  description: string
  is_published: 0 | 1
  /** For an exam, these two are the sitting of every class that has none of its own. */
  opens_at: number
  /** The first moment that is late. */
  due_at: number
  /** For how long after a student's deadline work is still taken. Always 0 for an exam. */
  late_minutes: number
  late_penalty_percent: number
  /** Whether the penalty is taken once, or for each day that has begun. */
  late_penalty_per: 'once' | 'day'
  /** Whether a try that is not accepted keeps the share that its tests gave. */
  gives_partial_credit: 0 | 1
  /** JSON: a list of language ids. Null follows the course. */
  languages: string | null
  is_exam: 0 | 1
  /** JSON: the address ranges from which an exam may be sat. Null allows all. */
  address_ranges: string | null
  is_one_device: 0 | 1
  /** Students learn no verdict and no mark until `results_released_at`. */
  holds_results: 0 | 1
  results_released_at: number | null
  /** Until then, an exam's problems are open only to those who are sitting it. */
  problems_released_at: number | null
  created_at: number
}

export interface AssignmentProblemRow {
  id: string
  assignment_id: string
  problem_id: string
  position: number
  label: string
  /** The points for a full score. */
  weight: number
  /** It was someone else's public problem, so it is lost when they hide it. */
  is_borrowed: 0 | 1
}

/** One student's own terms. */
export interface ExtensionRow {
  assignment_id: string
  user_id: string
  /** Their deadline, in place of the assignment's. Null in an exam. */
  due_at: number | null
  /** Added to the end of their sitting of an exam. */
  extra_minutes: number
  /** For the staff only. */
  note: string
}

export interface AssignmentTables {
  assignments: AssignmentRow
  assignment_problems: AssignmentProblemRow
  assignment_extensions: ExtensionRow
}

export const placements: Placements<AssignmentTables> = {
  assignments: 'unsharded',
  assignment_problems: 'unsharded',
  assignment_extensions: 'unsharded',
}

const assignments: Migration = {
  name: 'assignments',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('assignments')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('course_id', key, (c) => c.notNull().references('courses.id').onDelete('cascade'))
      .addColumn('title', 'text', (c) => c.notNull())
      .addColumn('description', 'text', (c) => c.notNull())
      .addColumn('is_published', 'smallint', (c) => c.notNull())
      .addColumn('opens_at', 'bigint', (c) => c.notNull())
      .addColumn('due_at', 'bigint', (c) => c.notNull())
      .addColumn('late_minutes', 'integer', (c) => c.notNull())
      .addColumn('late_penalty_percent', 'integer', (c) => c.notNull())
      .addColumn('late_penalty_per', key, (c) => c.notNull())
      .addColumn('gives_partial_credit', 'smallint', (c) => c.notNull())
      .addColumn('languages', 'text')
      .addColumn('is_exam', 'smallint', (c) => c.notNull())
      .addColumn('address_ranges', 'text')
      .addColumn('is_one_device', 'smallint', (c) => c.notNull())
      .addColumn('holds_results', 'smallint', (c) => c.notNull())
      .addColumn('results_released_at', 'bigint')
      .addColumn('problems_released_at', 'bigint')
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .execute()
    await schema.createIndex('assignments_by_course').on('assignments').columns(['course_id', 'due_at', 'id']).execute()
    await schema
      .createTable('assignment_problems')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('assignment_id', key, (c) => c.notNull().references('assignments.id').onDelete('cascade'))
      .addColumn('problem_id', key, (c) => c.notNull().references('problems.id'))
      .addColumn('position', 'integer', (c) => c.notNull())
      .addColumn('label', key, (c) => c.notNull())
      .addColumn('weight', 'integer', (c) => c.notNull())
      .addColumn('is_borrowed', 'smallint', (c) => c.notNull())
      .addUniqueConstraint('assignment_problems_label', ['assignment_id', 'label'])
      .addUniqueConstraint('assignment_problems_once', ['problem_id', 'assignment_id'])
      .execute()
    await schema
      .createTable('assignment_extensions')
      .addColumn('assignment_id', key, (c) => c.notNull().references('assignments.id').onDelete('cascade'))
      .addColumn('user_id', key, (c) => c.notNull())
      .addColumn('due_at', 'bigint')
      .addColumn('extra_minutes', 'integer', (c) => c.notNull())
      .addColumn('note', 'text', (c) => c.notNull())
      .addPrimaryKeyConstraint('assignment_extensions_key', ['assignment_id', 'user_id'])
      .execute()
  },
}

export const migrations: Migration[] = [assignments]
