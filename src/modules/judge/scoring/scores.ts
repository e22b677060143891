import { MAX_CONTEST_MINUTES } from '../../../contracts/judge/contests/contests.ts'
import { type Cell, roundPoints, scoreCell } from './cells.ts'
import { inSubmissionOrder, isInTime, type ScoredRun, type ScoringRules } from './rules.ts'

/** 76 years. With the contest's limits on weights and length, it keeps `sortKeyOf` below 2^53. */
export const MAX_TOTAL_PENALTY = 39_999_999

export interface Totals {
  solved: number
  penalty: number
  score: number
  last_solved_minute: number | null
}

export interface Score extends Totals {
  /** Only of the problems with a try or a pending run. */
  cells: Cell[]
}

export function totalsOf({ kind, penaltyMinutes }: ScoringRules, cells: readonly Cell[]): Totals {
  const totals: Totals = { solved: 0, penalty: 0, score: 0, last_solved_minute: null }
  for (const { score, tries, solved_minute } of cells) {
    totals.score += score
    if (solved_minute === null) continue
    totals.solved++
    totals.last_solved_minute = Math.max(totals.last_solved_minute ?? 0, solved_minute)
    if (kind === 'icpc') totals.penalty += solved_minute + (tries - 1) * penaltyMinutes
  }
  return { ...totals, score: roundPoints(totals.score), penalty: Math.min(totals.penalty, MAX_TOTAL_PENALTY) }
}

/** One entrant's result from their runs, in any order. The caller leaves out those that the jury ignores. */
export function scoreRuns(rules: ScoringRules, runs: readonly ScoredRun[]): Score {
  const byProblem = new Map<string, ScoredRun[]>(rules.problems.map(({ id }) => [id, []]))
  for (const run of runs) if (isInTime(rules, run)) byProblem.get(run.problemId)?.push(run)
  const cells = rules.problems
    .map((problem) => scoreCell(rules, problem, byProblem.get(problem.id)?.sort(inSubmissionOrder) ?? []))
    .filter(({ tries, pending, score }) => tries + pending + score > 0)
  return { ...totalsOf(rules, cells), cells }
}

/** An exact whole number, always below 0. The lower is the better, and equals share a rank. */
export function sortKeyOf({ kind }: Pick<ScoringRules, 'kind'>, totals: Totals): number {
  const { score, penalty, last_solved_minute } = totals
  if (kind === 'ioi') return -1 - Math.round(score * 100)
  const lastMinute = Math.min(last_solved_minute ?? 0, MAX_CONTEST_MINUTES)
  return (penalty - (score + 1) * (MAX_TOTAL_PENALTY + 1)) * (MAX_CONTEST_MINUTES + 1) + lastMinute
}
