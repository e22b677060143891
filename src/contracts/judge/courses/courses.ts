import { z } from 'zod'
import { Count, Id, Time } from '../../common.ts'

export const MAX_STUDENTS = 5000
export const MAX_CLASSES = 100
export const MAX_ASSIGNMENTS = 200
export const MAX_ASSIGNMENT_PROBLEMS = 50

/** In rising order of power. Staff are never students of the same course. */
export const COURSE_ROLES = ['student', 'assistant', 'teacher'] as const
export const CourseRole = z
  .enum(COURSE_ROLES)
  .describe('An assistant sees all work, marks it and gives extensions. A teacher also sets the course up')
export type CourseRole = z.infer<typeof CourseRole>

export const CourseClass = z.object({ id: Id, name: z.string() })
export type CourseClass = z.infer<typeof CourseClass>

export const CountedClass = CourseClass.extend({ student_count: Count })
export type CountedClass = z.infer<typeof CountedClass>

export const CourseSummary = z.object({
  id: Id,
  title: z.string(),
  term: z.string(),
  archived_at: Time.nullable().describe('An archived course can be read, and not changed'),
  my_role: CourseRole,
  my_class: CourseClass.nullable(),
})
export type CourseSummary = z.infer<typeof CourseSummary>

export const Course = CourseSummary.extend({
  description: z.string().describe('Markdown'),
  description_html: z.string(),
  languages: z.array(z.string()).nullable().describe('Null allows every language'),
  shows_ranking: z.boolean().describe('To its students'),
  student_count: Count,
  server_time: Time.describe('For countdowns'),
})
export type Course = z.infer<typeof Course>

/** What a course's live topics carry: what to read again. */
export interface CourseEvent {
  kind: 'course' | 'members' | 'assignments' | 'announcements' | 'work' | 'marks' | 'exam'
}
