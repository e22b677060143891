import type { AssignmentSummary } from '../../../../src/contracts/judge/courses/assignments.ts'

/** The next moment at which the clock alone changes its phase. */
export function nextTurnOf({ phase, my_terms }: AssignmentSummary): string | undefined {
  return { upcoming: my_terms.opens_at, open: my_terms.due_at, late: my_terms.closes_at, closed: undefined }[phase]
}
