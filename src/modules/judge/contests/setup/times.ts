import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import { MAX_CONTEST_MINUTES } from '../../../../contracts/judge/contests/contests.ts'
import { DAY_MS, MINUTE_MS } from '../../../../platform/clock.ts'
import type { ContestRow } from './tables.ts'

export type Times = Pick<ContestRow, 'starts_at' | 'ends_at' | 'freezes_at'>

function refuse(field: keyof Times, code: string, message: string, limit?: number): never {
  throw invalidFields({ field, code, message, ...(limit !== undefined && { limit }) })
}

export function checkTimes({ starts_at, ends_at, freezes_at }: Times): void {
  if (ends_at <= starts_at) refuse('ends_at', 'end_before_start', 'The end must come after the start')
  const longestMs = MAX_CONTEST_MINUTES * MINUTE_MS
  if (ends_at - starts_at > longestMs) {
    const days = longestMs / DAY_MS
    refuse('ends_at', 'contest_too_long', `A contest may last at most ${days} days`, days)
  }
  if (freezes_at === null) return
  if (freezes_at < starts_at) refuse('freezes_at', 'freeze_too_long', 'The freeze may not be longer than the contest')
  if (freezes_at >= ends_at) refuse('freezes_at', 'freeze_after_end', 'The freeze must begin before the end')
}

/** A contest that ends opens its problems, which a slip in the date must not do. */
export function requireEndAhead({ ends_at }: Times, nowMs: number): void {
  if (ends_at <= nowMs) refuse('ends_at', 'end_in_past', 'The end must be in the future')
}

export function isOver(
  contest: Pick<ContestRow, 'is_published' | 'ends_at'>,
  hasRuns: boolean,
  nowMs: number,
): boolean {
  return nowMs >= contest.ends_at && (contest.is_published === 1 || hasRuns)
}

/** No new times may change what a run that was already sent counts for, or whether its verdict is shown. */
export function checkNewTimes(
  before: Times & Pick<ContestRow, 'is_published'>,
  after: Times,
  hasRuns: boolean,
  nowMs: number,
): void {
  if (isOver(before, hasRuns, nowMs)) throw new Refusal('contest_over')
  if (hasRuns && after.starts_at !== before.starts_at) {
    refuse('starts_at', 'fixed_by_runs', 'The start is fixed once there are runs')
  }
  checkTimes(after)
  requireEndAhead(after, nowMs)
  if (!hasRuns || after.freezes_at === before.freezes_at) return
  if (before.freezes_at !== null && before.freezes_at <= nowMs) {
    refuse('freezes_at', 'freeze_begun', 'The freeze has begun, so it cannot be moved')
  }
  if (after.freezes_at !== null && after.freezes_at <= nowMs) {
    refuse('freezes_at', 'freeze_in_past', 'The verdicts up to now have been shown, so the freeze must begin later')
  }
}

/** The contest and its freeze keep their lengths. */
export function postponedTo({ starts_at, ends_at, freezes_at }: Times, startMs: number): Times {
  if (startMs < starts_at) refuse('starts_at', 'not_later', 'Give a time after the present start')
  const byMs = startMs - starts_at
  return { starts_at: startMs, ends_at: ends_at + byMs, freezes_at: freezes_at === null ? null : freezes_at + byMs }
}

/** A freeze that is still to come keeps its length. One that has begun lasts longer. */
export function extendedTo({ starts_at, ends_at, freezes_at }: Times, endMs: number, nowMs: number): Times {
  if (endMs < ends_at) refuse('ends_at', 'not_later', 'Give a time after the present end')
  const isAhead = freezes_at !== null && freezes_at > nowMs
  return { starts_at, ends_at: endMs, freezes_at: isAhead ? freezes_at + endMs - ends_at : freezes_at }
}
