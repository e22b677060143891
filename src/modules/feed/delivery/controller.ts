import { MINUTE_MS, SECOND_MS } from '../../../platform/clock.ts'
import type { Mode, SenderRow } from './tables.ts'

export interface Signals {
  activeFollowers: number
  /** See `recentPosts`. */
  recentPosts: number
  /** Fresh posts that wait for their fan-out. */
  waitingPosts: number
  /** How long the author's job stood in the queue. */
  lagMs: number
  /** Authors of the whole installation whom readers already merge. */
  pulledAuthors: number
}

const GOAL_MS = 5 * SECOND_MS
/** However late the queue is, a fan-out this short is cheaper than pulling its post for good. */
const LEAST_TIME_MS = GOAL_MS / 10
/** One author's share of what either database can write. */
const WRITES_PER_SECOND = 5000
const RATE_WINDOW_MS = 10 * MINUTE_MS
/** Inbox writes in a window that no author is asked to justify. */
const FREE_WRITES = 20_000
/** What one follower's merging of an author costs in a window, in inbox writes. */
const MERGE_COST = 5
/** With this many pulled authors, merging one more costs twice as much. */
const CROWDED_AUTHORS = 1000
const RETURN_BELOW = 0.5
const LEAST_PULL_MS = MINUTE_MS

/** From here on the exact number makes no difference, so counting may stop. */
export const TOO_MANY_FOLLOWERS = (WRITES_PER_SECOND * GOAL_MS) / SECOND_MS
export const MOST_PULLED_AUTHORS = 2 * CROWDED_AUTHORS

/** At a steady rate, the posts of one window. Each post's weight decays, so that one number holds the history. */
export function recentPosts(sender: Pick<SenderRow, 'recent_posts' | 'posted_at'>, nowMs: number): number {
  return sender.recent_posts * Math.exp(-Math.max(0, nowMs - sender.posted_at) / RATE_WINDOW_MS)
}

/** From 1, pushing would miss the goal, or cost more than the author's quota and the merging that it saves. */
export function pressureOf({ activeFollowers, recentPosts, waitingPosts, lagMs, pulledAuthors }: Signals): number {
  const neededMs = (activeFollowers * Math.max(1, waitingPosts) * SECOND_MS) / WRITES_PER_SECOND
  const lateness = neededMs / Math.max(GOAL_MS - Math.max(0, lagMs), LEAST_TIME_MS)
  const mergeCost = activeFollowers * MERGE_COST * (1 + pulledAuthors / CROWDED_AUTHORS)
  return Math.max(lateness, (activeFollowers * recentPosts) / (FREE_WRITES + mergeCost))
}

/** Leaves pushing at once, and returns only well below the limit and after a while, so that no author flaps. */
export function chooseMode(current: { mode: Mode; heldMs: number }, signals: Signals): Mode {
  const pressure = pressureOf(signals)
  if (current.mode === 'push') return pressure >= 1 ? 'pull' : 'push'
  return pressure < RETURN_BELOW && current.heldMs >= LEAST_PULL_MS ? 'push' : 'pull'
}
