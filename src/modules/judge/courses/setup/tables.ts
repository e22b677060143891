import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

export interface CourseRow {
  id: string
  title: string
  /** Such as "Spring 2027". */
  term: string
  description: string
  /** Lets its holder join as a student. Null while joining is closed. */
  join_code: string | null
  /** JSON: a list of language ids. Null allows all. */
  languages: string | null
  shows_ranking: 0 | 1
  archived_at: number | null
  created_at: number
}

export interface CourseAnnouncementRow {
  id: string
  course_id: string
  author_id: string
  title: string
  body: string
  created_at: number
  edited_at: number | null
}

export interface CourseSetupTables {
  courses: CourseRow
  course_announcements: CourseAnnouncementRow
}

export const placements: Placements<CourseSetupTables> = { courses: 'unsharded', course_announcements: 'unsharded' }

const courses: Migration = {
  name: 'courses',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('courses')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('title', 'text', (c) => c.notNull())
      .addColumn('term', 'text', (c) => c.notNull())
      .addColumn('description', 'text', (c) => c.notNull())
      .addColumn('join_code', key, (c) => c.unique())
      .addColumn('languages', 'text')
      .addColumn('shows_ranking', 'smallint', (c) => c.notNull())
      .addColumn('archived_at', 'bigint')
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .execute()
    await schema
      .createTable('course_announcements')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('course_id', key, (c) => c.notNull().references('courses.id').onDelete('cascade'))
      .addColumn('author_id', key, (c) => c.notNull())
      .addColumn('title', 'text', (c) => c.notNull())
      .addColumn('body', 'text', (c) => c.notNull())
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .addColumn('edited_at', 'bigint')
      .execute()
    await schema
      .createIndex('course_announcements_by_course')
      .on('course_announcements')
      .columns(['course_id', 'id'])
      .execute()
  },
}

export const migrations: Migration[] = [courses]
