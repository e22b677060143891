import { DAY_MS } from '../../../platform/clock.ts'
import { isFrozenAt, phaseOf } from '../contests/phases.ts'
import type { ContestRow } from '../contests/setup/tables.ts'

const NEWS_FOR_MS = 7 * DAY_MS

/** Whether a guest may know of it. */
export function isOpenToAll({ is_published, entry }: ContestRow): boolean {
  return is_published === 1 && entry !== 'invitation'
}

export function areResultsOpen(contest: ContestRow, nowMs: number): boolean {
  return isOpenToAll(contest) && phaseOf(contest, nowMs) === 'ended' && !isFrozenAt(contest, nowMs)
}

export function resultsOpenedAt({ ends_at, thawed_at }: ContestRow): number {
  return Math.max(ends_at, thawed_at ?? 0)
}

/** So that a change to an old contest posts nothing. */
export function areResultsNews(contest: ContestRow, nowMs: number): boolean {
  return areResultsOpen(contest, nowMs) && nowMs < resultsOpenedAt(contest) + NEWS_FOR_MS
}
