import type { CourseRole } from '../../../../contracts/judge/courses/courses.ts'
import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

export interface ClassRow {
  id: string
  course_id: string
  name: string
}

export interface CourseMemberRow {
  course_id: string
  user_id: string
  role: CourseRole
  class_id: string | null
  /** As the roster has it, or the account's name on joining. A student cannot change it. */
  name: string
  /** The name and the username, folded for search. */
  search_text: string
  joined_at: number
}

export interface CourseMemberTables {
  course_classes: ClassRow
  course_members: CourseMemberRow
}

export const placements: Placements<CourseMemberTables> = { course_classes: 'unsharded', course_members: 'unsharded' }

const members: Migration = {
  name: 'course-members',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('course_classes')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('course_id', key, (c) => c.notNull().references('courses.id').onDelete('cascade'))
      .addColumn('name', 'text', (c) => c.notNull())
      .addUniqueConstraint('course_classes_name', ['course_id', 'name'])
      .execute()
    await schema
      .createTable('course_members')
      .addColumn('course_id', key, (c) => c.notNull().references('courses.id').onDelete('cascade'))
      .addColumn('user_id', key, (c) => c.notNull())
      .addColumn('role', key, (c) => c.notNull())
      .addColumn('class_id', key, (c) => c.references('course_classes.id').onDelete('set null'))
      .addColumn('name', 'text', (c) => c.notNull())
      .addColumn('search_text', 'text', (c) => c.notNull())
      .addColumn('joined_at', 'bigint', (c) => c.notNull())
      .addPrimaryKeyConstraint('course_members_key', ['course_id', 'user_id'])
      .execute()
    await schema.createIndex('course_members_by_user').on('course_members').columns(['user_id', 'course_id']).execute()
    await schema.createIndex('course_members_by_class').on('course_members').columns(['class_id', 'user_id']).execute()
  },
}

export const migrations: Migration[] = [members]
