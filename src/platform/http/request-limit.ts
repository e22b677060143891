export const TICK_MS = 500
/** One pause, such as a collection of garbage or a machine's sleep, makes only one slow tick. */
const SLOW_TICKS_TO_SHRINK = 4
const FLOOR_SHARE = 1 / 8
const GROWTH = 1.1

/** What happened to ordinary requests between two ticks. */
export interface Tick {
  /** How much later than planned the event loop came to it. */
  lateMs: number
  /** The most that were under way at once. */
  peak: number
  underWay: number
  finished: number
}

export interface RequestLimit {
  /** How many ordinary requests may be under way. */
  now(): number
  observe(tick: Tick): void
}

/**
 * Halves while a crowd of requests stands waiting, and grows back once it moves. They wait either for the event loop,
 * which then runs late, or for a server, and then more are under way than a second finishes. Without a crowd, slowness
 * has another cause, which refusing would not mend.
 */
export function createRequestLimit(max: number): RequestLimit {
  const floor = Math.ceil(max * FLOOR_SHARE)
  let limit = max
  let slowTicks = 0
  return {
    now: () => limit,
    observe({ lateMs, peak, underWay, finished }) {
      const isSlow = peak >= floor && (lateMs >= TICK_MS || underWay > finished * (1000 / TICK_MS))
      slowTicks = isSlow ? slowTicks + 1 : 0
      if (slowTicks >= SLOW_TICKS_TO_SHRINK) limit = Math.max(floor, Math.floor(limit / 2))
      else if (!isSlow) limit = Math.min(max, Math.ceil(limit * GROWTH))
    },
  }
}
