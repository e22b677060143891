import type { Page } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { AssignmentProblem, AssignmentProblemDetail } from '../../../../contracts/judge/courses/working.ts'
import type { JudgeContext } from '../../context.ts'
import { isRecalled } from '../../problems/access.ts'
import { withLabel } from '../../problems/placing.ts'
import { describeProblem, withoutHints } from '../../problems/problems.ts'
import { findProblem } from '../../problems/store.ts'
import type { ProblemRow } from '../../problems/tables.ts'
import { loadProblems } from '../../submissions/lists.ts'
import { type AssignmentAccess, areResultsOpen } from '../access.ts'
import type { AssignmentProblemRow } from '../assignments/tables.ts'
import { selectAssignmentProblems } from '../store.ts'
import { areProblemsOpen } from './problem-access.ts'
import { type Tally, tallyTries } from './store.ts'

function statusOf({ assignment }: AssignmentAccess, tallies: Tally[]): AssignmentProblem['my_status'] {
  if (tallies.length === 0) return null
  if (!areResultsOpen(assignment)) return tallies.every(({ verdict }) => verdict === 'CE') ? 'attempted' : 'submitted'
  if (tallies.some(({ verdict }) => verdict === 'AC')) return 'solved'
  return tallies.some(({ verdict }) => verdict === null) ? 'submitted' : 'attempted'
}

function present(
  access: AssignmentAccess,
  place: AssignmentProblemRow,
  problem: ProblemRow | undefined,
  tallies: Tally[],
): AssignmentProblem {
  const { id, label, weight } = place
  const readable = problem && !isRecalled(place, problem) ? problem : undefined
  const own = tallies.filter((tally) => tally.assignment_problem_id === id)
  return {
    ...{ id, label, weight, problem_id: readable?.id ?? null, title: readable?.title ?? null },
    titles: JSON.parse(readable?.titles ?? '{}'),
    my_try_count: own.reduce((sum, { count }) => sum + count, 0),
    my_status: statusOf(access, own),
  }
}

export async function listAssignmentProblems(
  judge: JudgeContext,
  access: AssignmentAccess,
): Promise<Page<AssignmentProblem>> {
  const { assignment, viewer } = access
  const places = areProblemsOpen(access) ? await selectAssignmentProblems(judge.db.primary, assignment.id) : []
  const problems = await loadProblems(
    judge,
    places.map((place) => place.problem_id),
  )
  const tallies = await tallyTries(judge.db.primary, [assignment.id], viewer.id)
  const items = places.map((place) => present(access, place, problems.get(place.problem_id), tallies))
  return { items, next_cursor: null }
}

export async function showAssignmentProblem(
  judge: JudgeContext,
  access: AssignmentAccess,
  label: string,
): Promise<AssignmentProblemDetail> {
  const { assignment, viewer } = access
  const db = judge.db.primary
  if (!areProblemsOpen(access)) throw new Refusal('assignment_not_open')
  const place = withLabel(await selectAssignmentProblems(db, assignment.id), label)
  const problem = place && (await findProblem(db, 'id', place.problem_id))
  if (!place || !problem || isRecalled(place, problem)) throw new Refusal('problem_not_found')
  const placed = present(access, place, problem, await tallyTries(db, [assignment.id], viewer.id))
  const described = await describeProblem(judge, undefined, problem)
  const keepsCredit = assignment.is_exam === 0 || assignment.problems_released_at !== null
  const my_status = placed.my_status === 'submitted' ? 'attempted' : placed.my_status
  return { ...placed, problem: { ...withoutHints(described, keepsCredit), my_status } }
}
