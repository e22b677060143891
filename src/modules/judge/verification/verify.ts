import type { Expectation } from '../../../contracts/verdicts.ts'
import type { Grading, Task } from '../grading/index.ts'
import type { PackagedProblem, PackagedSolution } from '../packages/index.ts'
import { findBreach, openTests } from './expectations.ts'
import { type Control, gradeSolution, type Place, testNames, whyNotJudged, withTests } from './trial.ts'

export interface SolutionReport {
  path: string
  expected: Expectation
  outcome: 'match' | 'mismatch' | 'skipped'
  /** Why it is a mismatch, or was skipped. */
  reason: string | null
  /** What a contestant would have got. Null if it was skipped. */
  grading: Grading | null
}

/** Judges a package's own solutions, one at a time so that none slows another. */
export async function verifySolutions(
  control: Control,
  { task, solutions, skippedSolutions = [] }: Pick<PackagedProblem, 'task' | 'solutions' | 'skippedSolutions'>,
): Promise<SolutionReport[]> {
  const skipped = [...skippedSolutions]
  const runnable: PackagedSolution[] = []
  for (const solution of solutions) {
    const reason = await whyNotJudged(control.grader, solution)
    if (reason) skipped.push({ path: solution.path, expected: solution.expected, reason })
    else runnable.push(solution)
  }
  const reports = skipped.map((each): SolutionReport => ({ ...each, outcome: 'skipped', grading: null }))
  for (const [solutionsDone, solution] of runnable.entries()) {
    reports.push(await verifySolution(control, task, solution, { solutionsDone, solutionsTotal: runnable.length }))
  }
  return reports.sort((a, b) => (a.path < b.path ? -1 : 1))
}

async function verifySolution(
  control: Control,
  task: Task,
  solution: PackagedSolution,
  place: Place,
): Promise<SolutionReport> {
  const grading = await gradeSolution(control, task, solution, place)
  const open = openTests(solution, grading, testNames(task))
  const rest = withTests(task, (name) => open.has(name))
  const more = open.size > 0 ? await gradeSolution(control, rest, solution, place) : undefined
  const tests = [...grading.tests, ...(more?.tests ?? [])]
  const reason = findBreach(solution, { ...grading, tests, fault: grading.fault ?? more?.fault ?? null }) ?? null
  return { path: solution.path, expected: solution.expected, outcome: reason ? 'mismatch' : 'match', reason, grading }
}
