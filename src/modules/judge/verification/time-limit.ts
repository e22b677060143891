import type { Task } from '../grading/index.ts'
import type { PackagedSolution, Timing } from '../packages/index.ts'
import { type Control, gradeSolution, testNames, whyNotJudged, withTests } from './trial.ts'

const MAX_TIMED_SOLUTIONS = 30
const MAX_TIME_LIMIT_MS = 300_000
/** What a solution may take on one test while it is timed. */
const TRIAL_LIMIT_MS = 30_000

export interface Inference {
  /** Undefined when no solution could be timed. */
  timeLimitMs: number | undefined
  note: string
}

export function timedSolutions(solutions: PackagedSolution[]): PackagedSolution[] {
  return solutions.filter(({ rules }) => rules?.some((rule) => rule.boundsTimeLimit)).slice(0, MAX_TIMED_SOLUTIONS)
}

export function limitFor(slowestMs: number, { multiplier, resolutionMs }: Timing): number {
  // Rounded first, or 1000 ms × 1.1 would be a hair above 1100 ms.
  const leastMs = Math.round(slowestMs * multiplier * 1000) / 1000
  return Math.min(Math.max(1, Math.ceil(leastMs / resolutionMs)) * resolutionMs, MAX_TIME_LIMIT_MS)
}

export function withTimeLimit(task: Task, timeLimitMs: number | undefined): Task {
  return timeLimitMs === undefined ? task : { ...task, limits: { ...task.limits, timeLimitMs } }
}

/** Runs the solutions one at a time. One that is wrong or cannot be run says nothing of the time that is needed. */
export async function inferTimeLimit(
  control: Control,
  { task, solutions, timing }: { task: Task; solutions: PackagedSolution[]; timing: Timing },
): Promise<Inference> {
  const wanted = timedSolutions(solutions)
  const runnable: PackagedSolution[] = []
  for (const solution of wanted) if (!(await whyNotJudged(control.grader, solution))) runnable.push(solution)
  const timed: { path: string; timeMs: number }[] = []
  for (const [solutionsDone, solution] of runnable.entries()) {
    const place = { solutionsDone, solutionsTotal: runnable.length }
    const { verdict, tests, timeMs } = await gradeSolution(control, trialTask(task, solution), solution, place)
    const isSound =
      solution.expected === 'AC'
        ? verdict === 'AC'
        : verdict !== 'CE' && verdict !== 'JE' && tests.every((test) => test.verdict !== 'TLE')
    if (isSound) timed.push({ path: solution.path, timeMs })
  }

  const [slowest] = timed.toSorted((a, b) => b.timeMs - a.timeMs)
  if (!slowest) {
    const cause = runnable.length > 0 ? 'passes its tests' : 'is in a language that works'
    const note = `No solution that sets the time limit ${cause} here, so ${task.limits.timeLimitMs / 1000} s is used.`
    return { timeLimitMs: undefined, note }
  }
  const timeLimitMs = limitFor(slowest.timeMs, timing)
  const sum = `${slowest.path} took ${slowest.timeMs} ms, times ${timing.multiplier}, rounded up`
  const count = `${timed.length} of ${wanted.length} solutions could be timed`
  return { timeLimitMs, note: `The time limit is ${timeLimitMs / 1000} s: ${sum} (${count}).` }
}

function trialTask(task: Task, { rules = [], expected }: PackagedSolution): Task {
  const names = new Set(rules.flatMap((rule) => (rule.boundsTimeLimit ? (rule.tests?.names ?? testNames(task)) : [])))
  const trial = withTests(withTimeLimit(task, TRIAL_LIMIT_MS), (name) => names.has(name))
  return expected === 'AC' ? { ...trial, onFailure: 'stop' } : trial
}
