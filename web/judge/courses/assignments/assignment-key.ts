import type { CourseEvent } from '../../../../src/contracts/judge/courses/courses.ts'

/** Covers all the queries of one assignment. */
export function wholeAssignmentKey(id: string): string[] {
  return ['judge', 'assignment', id]
}

/** Queries under a key are read again when a live event of its kind arrives. */
export function assignmentKey(id: string, kind: CourseEvent['kind']): string[] {
  return [...wholeAssignmentKey(id), kind]
}
