import type { ContestPhase } from '../../../contracts/judge/contests/contests.ts'
import type { ContestRow } from './setup/tables.ts'

export function phaseOf(
  { starts_at, ends_at }: Pick<ContestRow, 'starts_at' | 'ends_at'>,
  nowMs: number,
): ContestPhase {
  return nowMs < starts_at ? 'upcoming' : nowMs < ends_at ? 'running' : 'ended'
}

type Freeze = Pick<ContestRow, 'freezes_at' | 'thawed_at'>

/** Whether the verdict of a run sent at this time is held back. Given the present, whether the board is frozen. */
export function isFrozenAt({ freezes_at, thawed_at }: Freeze, timeMs: number): boolean {
  return freezes_at !== null && thawed_at === null && timeMs >= freezes_at
}
