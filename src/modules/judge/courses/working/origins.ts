import type { SubmissionSummary } from '../../../../contracts/judge/submissions.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { isRecalled } from '../../problems/access.ts'
import type { SubmissionRow } from '../../submissions/tables.ts'
import type { JudgeTables } from '../../tables.ts'

type Sent = Pick<SubmissionRow, 'assignment_id' | 'problem_id'>

/** Returns the function that tells where each of these was sent. It names no problem of an exam before its release. */
export async function loadOrigins(
  db: Sql<JudgeTables>,
  submissions: Sent[],
): Promise<(submission: Sent) => SubmissionSummary['assignment']> {
  const ids = [...new Set(submissions.flatMap((row) => row.assignment_id ?? []))]
  if (ids.length === 0) return () => null
  const places = await db
    .selectFrom('assignment_problems as placed')
    .innerJoin('assignments', 'assignments.id', 'placed.assignment_id')
    .innerJoin('problems', 'problems.id', 'placed.problem_id')
    .select(['assignments.id', 'assignments.title', 'is_exam', 'problems_released_at'])
    .select(['problem_id', 'label', 'is_borrowed', 'visibility', 'problems.title as problem_title'])
    .where('assignment_id', 'in', ids)
    .where('problem_id', 'in', [...new Set(submissions.map((row) => row.problem_id))])
    .execute()
  return ({ assignment_id, problem_id }) => {
    const place = places.find((each) => each.id === assignment_id && each.problem_id === problem_id)
    if (!place) return null
    const isSecret = isRecalled(place, place) || (place.is_exam === 1 && place.problems_released_at === null)
    return {
      id: place.id,
      title: place.title,
      label: place.label,
      problem_title: isSecret ? null : place.problem_title,
    }
  }
}
