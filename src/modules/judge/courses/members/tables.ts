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

/** The place that someone gets by accepting. */
export interface CourseInvitationRow extends Pick<CourseMemberRow, 'course_id' | 'user_id' | 'role' | 'class_id'> {
  /** Empty for the account's own name. */
  name: string
}

/** Someone who has gone. Coming back by the code gives the same class, so leaving is no way to another sitting. */
export interface DepartureRow extends Pick<CourseMemberRow, 'course_id' | 'user_id' | 'class_id' | 'name'> {
  /** The code does not let them back in. */
  was_removed: 0 | 1
}

/** An account that a roster made. */
export interface RosterAccountRow {
  user_id: string
  /** Null once that course is deleted. */
  course_id: string | null
  made_by: string
  sealed_password: string
  /** Of the sealed password, to tell when the student has chosen another. */
  password_stamp: string
}

export interface CourseMemberTables {
  course_invitations: CourseInvitationRow
  course_departures: DepartureRow
  course_accounts: RosterAccountRow
  course_classes: ClassRow
  course_members: CourseMemberRow
}

export const placements: Placements<CourseMemberTables> = {
  course_classes: 'unsharded',
  course_members: 'unsharded',
  course_invitations: 'unsharded',
  course_departures: 'unsharded',
  course_accounts: 'unsharded',
}

const members: Migration = {
  name: 'course-members',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('course_classes')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('course_id', key, (c) => c.notNull().references('courses.id').onDelete('cascade'))
      .addColumn('name', key, (c) => c.notNull())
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
    const placeTable = (name: string) =>
      schema
        .createTable(name)
        .addColumn('course_id', key, (c) => c.notNull().references('courses.id').onDelete('cascade'))
        .addColumn('user_id', key, (c) => c.notNull())
        .addColumn('class_id', key, (c) => c.references('course_classes.id').onDelete('set null'))
        .addColumn('name', 'text', (c) => c.notNull())
        .addPrimaryKeyConstraint(`${name}_key`, ['course_id', 'user_id'])
    await placeTable('course_invitations')
      .addColumn('role', key, (c) => c.notNull())
      .execute()
    await placeTable('course_departures')
      .addColumn('was_removed', 'smallint', (c) => c.notNull())
      .execute()
    await schema
      .createTable('course_accounts')
      .addColumn('user_id', key, (c) => c.primaryKey().notNull())
      .addColumn('course_id', key, (c) => c.references('courses.id').onDelete('set null'))
      .addColumn('made_by', key, (c) => c.notNull())
      .addColumn('sealed_password', 'text', (c) => c.notNull())
      .addColumn('password_stamp', 'text', (c) => c.notNull())
      .execute()
    const indexes = [
      ['course_invitations', 'user_id'],
      ['course_invitations', 'class_id'],
      ['course_departures', 'user_id'],
      ['course_departures', 'class_id'],
      ['course_accounts', 'course_id'],
    ] as const
    for (const [table, column] of indexes) {
      await schema.createIndex(`${table}_by_${column}`).on(table).column(column).execute()
    }
  },
}

export const migrations: Migration[] = [members]
