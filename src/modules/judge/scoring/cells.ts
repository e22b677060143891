import type { ScoreCell } from '../../../contracts/judge/contests/scoreboard.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import { isPending, type ScoredRun, type ScoringRules } from './rules.ts'

/** Who was first depends on the other entrants, so it is no part of one's own result. */
export type Cell = Omit<ScoreCell, 'is_first'>
type Problem = ScoringRules['problems'][number]

/** Subtasks' shares are rounded, so all of them together may fall just short of 1. */
const NEARLY_ALL = 0.9999

/** Points are whole hundredths, so that scores which look equal are equal. */
export function roundPoints(points: number): number {
  return Math.round(Number((points * 100).toFixed(6))) / 100
}

/** Returns the function that takes in one more run, and gives the share of the full score so far. */
function trackShare({ kind, ioiScoring }: ScoringRules): (run: ScoredRun) => number {
  if (kind === 'icpc') return ({ verdict }) => Number(verdict === 'AC')
  const subtasks = new Map<string, number>()
  let best = 0
  return ({ verdict, share, subtaskShares }) => {
    if (ioiScoring === 'best_subtask') {
      for (const [name, gained] of Object.entries(subtaskShares ?? {})) {
        subtasks.set(name, Math.max(subtasks.get(name) ?? 0, gained))
      }
    }
    const combined = [...subtasks.values()].reduce((sum, gained) => sum + gained, 0)
    // A run may have no subtasks to combine, as when the jury gave its score.
    best = Math.min(1, Math.max(best, combined, share ?? Number(verdict === 'AC')))
    return best
  }
}

/** `runs` are one entrant's at this problem, in submission order. Those after a full score are ignored. */
export function scoreCell(rules: ScoringRules, { id, weight }: Problem, runs: readonly ScoredRun[]): Cell {
  const cell: Cell = { problem_id: id, tries: 0, pending: 0, solved_minute: null, score: 0 }
  const shareWith = trackShare(rules)
  for (const run of runs) {
    if (isPending(rules, run)) {
      cell.pending++
      continue
    }
    const share = shareWith(run)
    cell.score = roundPoints(share * weight)
    const isFull = cell.score === weight && share > NEARLY_ALL
    const solves = isFull || run.verdict === 'AC'
    if (solves || !rules.freeVerdicts.some((free) => free === run.verdict)) cell.tries++
    if (solves) cell.solved_minute ??= Math.floor((run.submittedAtMs - rules.startsAtMs) / MINUTE_MS)
    if (isFull) break
  }
  return cell
}
