import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

/** The target of an override of an assignment's total. */
export const WHOLE = ''

/** What the staff said of some work, and any points that they gave in place of those that the tries give. */
export interface OverrideRow {
  assignment_id: string
  user_id: string
  /** `assignment_problem_id`, or `WHOLE`: a key cannot hold null. */
  target: string
  assignment_problem_id: string | null
  /** Null for a comment alone. */
  points: number | null
  /** The student reads it. */
  comment: string
  author_id: string
  created_at: number
}

export interface CourseBoardRow {
  course_id: string
  /** Counts the changes to its students' points, in the order of their commits. */
  version: number
  /** A new one leaves the sorted sets behind, as when the students have changed. */
  epoch: number
  /** Whether students see each other's points, and not only their places. */
  shows_points: 0 | 1
  /** Whether students see only their own class. */
  is_by_class: 0 | 1
}

export interface MarkTables {
  mark_overrides: OverrideRow
  course_boards: CourseBoardRow
  /** The board's version at the last change to each student's points. */
  course_board_changes: { course_id: string; user_id: string; version: number }
}

export const placements: Placements<MarkTables> = {
  mark_overrides: 'unsharded',
  course_boards: 'unsharded',
  course_board_changes: 'unsharded',
}

const marks: Migration = {
  name: 'course-marks',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('mark_overrides')
      .addColumn('assignment_id', key, (c) => c.notNull().references('assignments.id').onDelete('cascade'))
      .addColumn('user_id', key, (c) => c.notNull())
      .addColumn('target', key, (c) => c.notNull())
      .addColumn('assignment_problem_id', key, (c) => c.references('assignment_problems.id').onDelete('cascade'))
      .addColumn('points', 'double precision')
      .addColumn('comment', 'text', (c) => c.notNull())
      .addColumn('author_id', key, (c) => c.notNull())
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .addPrimaryKeyConstraint('mark_overrides_key', ['assignment_id', 'user_id', 'target'])
      .execute()
    await schema.createIndex('mark_overrides_by_problem').on('mark_overrides').column('assignment_problem_id').execute()
    await schema
      .createTable('course_boards')
      .addColumn('course_id', key, (c) => c.primaryKey().notNull().references('courses.id').onDelete('cascade'))
      .addColumn('version', 'bigint', (c) => c.notNull())
      .addColumn('epoch', 'bigint', (c) => c.notNull())
      .addColumn('shows_points', 'smallint', (c) => c.notNull())
      .addColumn('is_by_class', 'smallint', (c) => c.notNull())
      .execute()
    await schema
      .createTable('course_board_changes')
      .addColumn('course_id', key, (c) => c.notNull().references('courses.id').onDelete('cascade'))
      .addColumn('user_id', key, (c) => c.notNull())
      .addColumn('version', 'bigint', (c) => c.notNull())
      .addPrimaryKeyConstraint('course_board_changes_key', ['course_id', 'user_id'])
      .execute()
  },
}

export const migrations: Migration[] = [marks]
