import { toTime, toTimeOrNull } from '../../../../contracts/common.ts'
import type { OwnSitting, SittingState } from '../../../../contracts/judge/courses/exams.ts'
import type { Sitting } from './sittings.ts'

export function stateOf(
  { opensAtMs, endsAtMs, attendance }: Sitting,
  isConfined: boolean,
  nowMs: number,
): SittingState {
  if (attendance && attendance.handed_in_at !== null) return 'handed_in'
  if (nowMs >= endsAtMs) return attendance ? 'time_up' : 'absent'
  if (isConfined) return 'sitting'
  return nowMs < opensAtMs ? 'upcoming' : 'open'
}

export function describeSitting(sitting: Sitting, state: SittingState): OwnSitting {
  return {
    state,
    opens_at: toTime(sitting.opensAtMs),
    ends_at: toTime(sitting.endsAtMs),
    extra_minutes: sitting.extraMinutes,
    started_at: toTimeOrNull(sitting.attendance?.started_at ?? null),
    handed_in_at: toTimeOrNull(sitting.attendance?.handed_in_at ?? null),
  }
}
