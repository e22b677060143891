import type { Signal, Source } from '../../../contracts/feed/timeline.ts'
import { DAY_MS, HOUR_MS } from '../../../platform/clock.ts'
import type { PostRef } from '../posts/post-ref.ts'

/** What is known of a post without looking it up. */
export interface Candidate extends PostRef {
  source: Source
  ageMs: number
  /** The viewer's likes and comments on this author's posts, faded by time. */
  affinity: number
  /** How many of this author's posts the viewer marked "not interested". */
  dismissals: number
  isSeen: boolean
}

/** Looked up only for the best of the light pass. It may lag. */
export interface Features {
  likes: number
  comments: number
  /** Of the author: 1, or down to 0.25 when readers dismiss their posts more than they like them. */
  quality: number
}

/** Scores are finite and not negative, and higher is better. A ranker chooses order, never what may be seen. */
export interface Ranker {
  /** Logged with each impression. Change it whenever the order changes. */
  version: string
  /** Runs for every candidate, so it must be cheap. */
  light(candidate: Candidate): number
  /** One score for each candidate. `features` is in the same order. */
  score(candidates: Candidate[], features: Features[], viewerId: string): number[] | Promise<number[]>
}

export interface Weights {
  /** Freshness is (1 + age ÷ this) to the power of −`gravity`. */
  freshMs: number
  gravity: number
  affinity: number
  engagement: number
}

export const WEIGHTS: Weights = { freshMs: HOUR_MS, gravity: 1, affinity: 16, engagement: 1 }

const SOURCE_WEIGHTS: Record<Source, number> = { own: 1, following: 1, network: 0.75, popular: 0.5, recent: 0.1 }
const COMMENT_WEIGHT = 2
const DISMISSAL_FACTOR = 0.3
const AFFINITY_HALF_LIFE_MS = 30 * DAY_MS

export function createRanker(version: string, { freshMs, gravity, affinity, engagement }: Weights): Ranker {
  const light = (candidate: Candidate): number =>
    (1 + candidate.ageMs / freshMs) ** -gravity *
    (1 + affinity * Math.log1p(candidate.affinity)) *
    SOURCE_WEIGHTS[candidate.source] *
    DISMISSAL_FACTOR ** candidate.dismissals
  const boost = ({ likes, comments, quality }: Features): number =>
    (1 + engagement * Math.log1p(likes + COMMENT_WEIGHT * comments)) * quality
  return {
    version,
    light,
    score: (candidates, features) =>
      candidates.map((candidate, at) => light(candidate) * boost(features[at] as Features)),
  }
}

export const standardRanker = createRanker('standard-1', WEIGHTS)

/** Stands in for a ranker that fails. */
export const freshnessRanker: Ranker = {
  version: 'freshness',
  light: ({ ageMs }) => 1 / (1 + ageMs),
  score: (candidates) => candidates.map(freshnessRanker.light),
}

export function fadedAffinity(points: number, idleMs: number): number {
  return points * 0.5 ** (Math.max(idleMs, 0) / AFFINITY_HALF_LIFE_MS)
}

/** Every author starts with 20 likes to their credit, so a few dismissals decide nothing. */
export function qualityOf(likes: number, dismissals: number): number {
  const credit = 20 + Math.max(likes, 0)
  return Math.max(0.25, credit / (credit + 2 * Math.max(dismissals, 0)))
}

export function signalsOf({ affinity, ageMs }: Candidate, features: Features | undefined): Signal[] {
  const signals: Signal[] = []
  if (affinity >= 2) signals.push('affinity')
  if (features && features.likes + features.comments >= 3) signals.push('engagement')
  if (ageMs < HOUR_MS) signals.push('fresh')
  return signals
}
