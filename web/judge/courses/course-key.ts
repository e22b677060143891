import type { CourseEvent } from '../../../src/contracts/judge/courses/courses.ts'

export const COURSES_KEY = ['judge', 'courses']

/** Covers all the queries of one course. */
export function wholeCourseKey(id: string): string[] {
  return ['judge', 'course', id]
}

/** Queries under a key are read again when a live event of its kind arrives. */
export function courseKey(id: string, kind: CourseEvent['kind']): string[] {
  return [...wholeCourseKey(id), kind]
}
