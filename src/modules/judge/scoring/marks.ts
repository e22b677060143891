import type { Verdict } from '../../../contracts/verdicts.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import { roundPoints } from './cells.ts'

/** All that one student's mark for an assignment depends on, apart from the tries and the overrides. */
export interface MarkRules {
  givesPartialCredit: boolean
  /** The first moment that is late. Null where nothing is, as in an exam. */
  dueAtMs: number | null
  /** A try that comes this long after the deadline is worth nothing. */
  lateWindowMs: number
  penaltyPercent: number
  penaltyPer: 'once' | 'day'
}

export interface Try {
  id: string
  submitted_at: number
  verdict: Verdict | null
  share: number | null
}

export interface ValuedTry extends Try {
  points: number
  isLate: boolean
  penaltyPercent: number
}

/** What a student's tries at one problem come to. */
export interface Work {
  counting: ValuedTry | undefined
  tryCount: number
  isPending: boolean
}

export const NO_WORK: Work = { counting: undefined, tryCount: 0, isPending: false }

function penaltyAfter(rules: MarkRules, lateByMs: number): number {
  if (lateByMs >= rules.lateWindowMs) return 100
  const times = rules.penaltyPer === 'day' ? Math.floor(lateByMs / DAY_MS) + 1 : 1
  return Math.min(100, times * rules.penaltyPercent)
}

function creditOf({ givesPartialCredit }: MarkRules, { verdict, share }: Try): number {
  if (verdict === null || verdict === 'JE' || (verdict !== 'AC' && !givesPartialCredit)) return 0
  return Math.min(1, Math.max(0, share ?? (verdict === 'AC' ? 1 : 0)))
}

export function valueTry(rules: MarkRules, weight: number, made: Try): ValuedTry {
  const lateByMs = rules.dueAtMs === null ? -1 : made.submitted_at - rules.dueAtMs
  const penaltyPercent = lateByMs < 0 ? 0 : penaltyAfter(rules, lateByMs)
  const points = roundPoints((weight * creditOf(rules, made) * (100 - penaltyPercent)) / 100)
  return { ...made, points, isLate: lateByMs >= 0, penaltyPercent }
}

function beats(a: ValuedTry, b: ValuedTry): boolean {
  const lead = a.points - b.points || Number(b.isLate) - Number(a.isLate) || a.submitted_at - b.submitted_at
  return lead === 0 ? a.id > b.id : lead > 0
}

/** The best try counts; of equals, one that was in time, and then the last. The order of adding does not matter. */
export function addTry({ counting, tryCount, isPending }: Work, next: ValuedTry): Work {
  return {
    counting: counting && beats(counting, next) ? counting : next,
    tryCount: tryCount + 1,
    isPending: isPending || next.verdict === null || next.verdict === 'JE',
  }
}

export function sumPoints(points: readonly number[]): number {
  return roundPoints(points.reduce((sum, each) => sum + each, 0))
}
