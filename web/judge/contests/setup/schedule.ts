import type { Contest } from '../../../../src/contracts/judge/contests/contests.ts'
import { MINUTE_MS } from './durations.ts'

/** A contest's times as its forms show them. A number that is being typed may be empty. */
export interface Schedule {
  /** In the reader's zone, as a datetime-local input writes it. */
  start: string
  hours: number | string
  minutes: number | string
  /** Before the end. Empty or 0 for no freeze. */
  freeze: number | string
}

type Times = Pick<Contest, 'starts_at' | 'ends_at' | 'freezes_at'>

export function toLocalInput(timeMs: number): string {
  return new Date(timeMs - new Date(timeMs).getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16)
}

const minutesBetween = (from: string, to: string): number => Math.round((Date.parse(to) - Date.parse(from)) / MINUTE_MS)

export function toSchedule({ starts_at, ends_at, freezes_at }: Times): Schedule {
  const length = minutesBetween(starts_at, ends_at)
  return {
    start: toLocalInput(Date.parse(starts_at)),
    hours: Math.floor(length / 60),
    minutes: length % 60,
    freeze: freezes_at ? minutesBetween(freezes_at, ends_at) : 0,
  }
}

/**
 * Undefined while the start is not a whole time. What was left as `saved` has it keeps its seconds, which the form does
 * not show, and a freeze that has begun stays where it is.
 */
export function toTimes(schedule: Schedule, saved?: Times & Pick<Contest, 'is_frozen'>): Times | undefined {
  const before = saved && toSchedule(saved)
  const kept = (...fields: (keyof Schedule)[]) =>
    fields.every((field) => schedule[field] === before?.[field]) ? saved : undefined
  const startMs = Date.parse(kept('start')?.starts_at ?? schedule.start)
  const endMs = startMs + (Number(schedule.hours) * 60 + Number(schedule.minutes)) * MINUTE_MS
  if (Number.isNaN(new Date(endMs).getTime())) return undefined
  const ends_at = kept('start', 'hours', 'minutes')?.ends_at ?? new Date(endMs).toISOString()
  const freezeMs = Number(schedule.freeze) * MINUTE_MS
  const sameFreeze = saved?.is_frozen ? kept('start', 'freeze') : kept('start', 'hours', 'minutes', 'freeze')
  const newFreeze = freezeMs > 0 ? new Date(Date.parse(ends_at) - freezeMs).toISOString() : null
  return {
    starts_at: new Date(startMs).toISOString(),
    ends_at,
    freezes_at: sameFreeze ? sameFreeze.freezes_at : newFreeze,
  }
}

/** The contest and its freeze keep their lengths. */
export function startingAt({ starts_at, ends_at, freezes_at }: Times, startMs: number): Times {
  const moved = (time: string): string => new Date(Date.parse(time) + startMs - Date.parse(starts_at)).toISOString()
  return { starts_at: moved(starts_at), ends_at: moved(ends_at), freezes_at: freezes_at && moved(freezes_at) }
}

/** The freeze stays where it is, unless the contest would be over by then. */
export function endingAt({ starts_at, freezes_at }: Times, endMs: number): Times {
  const isReached = freezes_at !== null && Date.parse(freezes_at) < endMs
  return { starts_at, ends_at: new Date(endMs).toISOString(), freezes_at: isReached ? freezes_at : null }
}
