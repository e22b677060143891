import type { ContestRules, IoiScoring } from '../../../contracts/judge/contests/contests.ts'
import type { Verdict } from '../../../contracts/verdicts.ts'

/** All that a score depends on, apart from the runs. Plain data. */
export interface ScoringRules {
  kind: ContestRules
  ioiScoring: IoiScoring
  startsAtMs: number
  /** The first moment that is too late for a run. */
  endsAtMs: number
  /** Runs sent from then on are pending, whatever their verdict. Null holds nothing back. */
  frozenFromMs: number | null
  penaltyMinutes: number
  /** They are no try. AC and JE keep their meaning even if they are listed. */
  freeVerdicts: readonly Verdict[]
  /** In the order of a row's cells. */
  problems: readonly { id: string; weight: number }[]
}

export interface ScoredRun {
  id: string
  problemId: string
  submittedAtMs: number
  /** Null while it is unjudged. */
  verdict: Verdict | null
  /** From 0 to 1. Without one, AC is 1 and the rest are 0. */
  share: number | null
  /** The share of the full score that each subtask gave, by name. */
  subtaskShares: Readonly<Record<string, number>> | null
}

export function isInTime({ startsAtMs, endsAtMs }: ScoringRules, { submittedAtMs }: ScoredRun): boolean {
  return submittedAtMs >= startsAtMs && submittedAtMs < endsAtMs
}

export function isPending({ frozenFromMs }: ScoringRules, { verdict, submittedAtMs }: ScoredRun): boolean {
  return verdict === null || verdict === 'JE' || (frozenFromMs !== null && submittedAtMs >= frozenFromMs)
}

export function inSubmissionOrder(a: ScoredRun, b: ScoredRun): number {
  return a.submittedAtMs - b.submittedAtMs || Number(a.id > b.id) - Number(a.id < b.id)
}
