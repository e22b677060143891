import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'
import * as assignments from './assignments/tables.ts'
import * as exams from './exams/tables.ts'
import * as marks from './marks/tables.ts'
import * as members from './members/tables.ts'
import * as setup from './setup/tables.ts'
import * as working from './working/tables.ts'

export type CourseTables = setup.CourseSetupTables &
  members.CourseMemberTables &
  assignments.AssignmentTables &
  working.TryTables &
  exams.ExamTables &
  marks.MarkTables

export const placements: Placements<CourseTables> = {
  ...setup.placements,
  ...members.placements,
  ...assignments.placements,
  ...working.placements,
  ...exams.placements,
  ...marks.placements,
}

export const migrations: Migration[] = [
  ...setup.migrations,
  ...members.migrations,
  ...assignments.migrations,
  ...working.migrations,
  ...exams.migrations,
  ...marks.migrations,
]
