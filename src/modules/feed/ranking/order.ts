import type { Source } from '../../../contracts/feed/timeline.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import type { Candidate, Features, Ranker } from './ranker.ts'

export interface Scored {
  candidate: Candidate
  /** Lower comes first, whatever the score. Full scores and light ones are in different bands. */
  band: number
  score: number
  /** Present once it has its full score. */
  features: Features | undefined
}

/** How many of the light pass get a full score. */
export const FULLY_SCORED = 60
/** An author's share of a feed session, while others' posts are left out for want of room. */
export const AUTHOR_SHARE = 0.1
const MAX_RUN = 2
const RECOMMEND_EVERY = 8
const FIRST_RECOMMENDATION = 4
const JUST_POSTED_MS = 5 * MINUTE_MS

export function isRecommended(source: Source): boolean {
  return source !== 'own' && source !== 'following'
}

/** One's own new post, then unseen posts, then seen ones, whatever the ranker says. */
function tierOf({ isSeen, source, ageMs }: Candidate): number {
  if (isSeen) return 2
  return source === 'own' && ageMs < JUST_POSTED_MS ? 0 : 1
}

function toScored(candidate: Candidate, score: number | undefined, features?: Features): Scored {
  if (score === undefined || !Number.isFinite(score) || score < 0) throw new Error(`The ranker gave the score ${score}`)
  return { candidate, band: 2 * tierOf(candidate) + (features ? 0 : 1), score, features }
}

function bestFirst(a: Scored, b: Scored): number {
  if (a.band !== b.band) return a.band - b.band
  if (a.score !== b.score) return a.score > b.score ? -1 : 1
  return a.candidate.id < b.candidate.id ? 1 : -1
}

/** The best `room` candidates, best first. */
export function lightPass(ranker: Ranker, candidates: Candidate[], room: number): Scored[] {
  const scored = candidates.map((candidate) => toScored(candidate, ranker.light(candidate))).sort(bestFirst)
  let excess = scored.length - room
  if (excess <= 0) return scored
  const counts = new Map<string, number>()
  const overShare = scored.filter(({ candidate }) => countUp(counts, candidate.author_id) >= room * AUTHOR_SHARE)
  const dropped = new Set(overShare.slice(-excess))
  excess -= dropped.size
  const kept = dropped.size > 0 ? scored.filter((entry) => !dropped.has(entry)) : scored
  return kept.slice(0, kept.length - excess)
}

/** Gives how many there were before. */
export function countUp(counts: Map<string, number>, key: string): number {
  const count = counts.get(key) ?? 0
  counts.set(key, count + 1)
  return count
}

export async function fullScore(
  ranker: Ranker,
  candidates: Candidate[],
  features: Features[],
  viewerId: string,
): Promise<Scored[]> {
  const scores = await ranker.score(candidates, features, viewerId)
  return candidates.map((candidate, at) => toScored(candidate, scores[at], features[at]))
}

/** Each further post of an author counts for less, and a third in a row waits for someone else's. */
export function diversify(entries: Scored[]): Scored[] {
  const counts = new Map<string, number>()
  const discounted = entries
    .toSorted(bestFirst)
    .map(({ candidate, band, score, features }) => {
      const earlier = countUp(counts, candidate.author_id)
      return { candidate, band, score: score * (0.25 + 0.75 * 0.5 ** earlier), features }
    })
    .sort(bestFirst)
  const inTier = (tier: number): Scored[] => breakRuns(discounted.filter(({ band }) => band >> 1 === tier))
  return inTier(0).concat(inTier(1), inTier(2))
}

function breakRuns(entries: Scored[]): Scored[] {
  const placed: Scored[] = []
  // All by the author of the present run.
  const waiting: Scored[] = []
  let runAuthor = ''
  let runLength = 0
  function place(entry: Scored): void {
    runLength = entry.candidate.author_id === runAuthor ? runLength + 1 : 1
    runAuthor = entry.candidate.author_id
    placed.push(entry)
  }
  for (const entry of entries) {
    if (runLength >= MAX_RUN && entry.candidate.author_id === runAuthor) {
      waiting.push(entry)
      continue
    }
    place(entry)
    if (waiting.length > 0) waiting.splice(0, MAX_RUN).forEach(place)
  }
  return placed.concat(waiting)
}

/**
 * Unseen recommendations take every eighth place among followed posts. The rest come after them, and only as far as
 * the feed would otherwise be shorter than `fillTo`.
 */
export function blend(followed: Scored[], recommended: Scored[], fillTo: number): Scored[] {
  const blended: Scored[] = []
  let used = 0
  for (const entry of followed) {
    const next = recommended[used]
    if (blended.length % RECOMMEND_EVERY === FIRST_RECOMMENDATION && next && !next.candidate.isSeen) {
      blended.push(next)
      used++
    }
    blended.push(entry)
  }
  return blended.concat(recommended.slice(used, used + Math.max(0, fillTo - blended.length)))
}
