import type { Source } from '../../../contracts/feed/timeline.ts'
import { firstIdAt, timeOfId } from '../../../platform/ids.ts'
import type { PostRef } from '../posts/post-ref.ts'
import { loadFeatures } from '../ranking/features.ts'
import { type History, loadHistory, NO_HISTORY } from '../ranking/history.ts'
import { AUTHOR_SHARE, blend, diversify, FULLY_SCORED, fullScore, lightPass, type Scored } from '../ranking/order.ts'
import { type Candidate, type Features, freshnessRanker, type Ranker, signalsOf } from '../ranking/ranker.ts'
import { pickRecommendations, type Recommendation, readNetwork, readPool } from '../ranking/recommend.ts'
import { newerOf, openFollows, readFollowed } from './followed.ts'
import type { Entry } from './session-codec.ts'
import type { Session } from './sessions.ts'
import { degrade, optional, type Read, required } from './stages.ts'

const NO_FEATURES: Features = { likes: 0, comments: 0, quality: 1 }

/** Candidates that are ranked among themselves, and how many of them may stay. */
interface Group {
  candidates: Candidate[]
  room: number
}

async function recommend(
  read: Read,
  followed: ReadonlySet<string>,
  { dismissed, excluded, seen }: History,
  shortfall: number,
): Promise<Recommendation[]> {
  const { feed, viewer } = read
  const { recommended, session } = feed.reading.limits
  const [pool, network = []] = await Promise.all([
    optional(read, 'popular', () => readPool(feed)),
    optional(read, 'network', () => readNetwork(feed, followed)),
  ])
  if (!pool) return []
  const picked = pickRecommendations(pool, network, {
    count: Math.max(Math.min(recommended, Math.floor(session / 8)), shortfall),
    isFilling: shortfall > 0,
    seen,
    mayRecommend: ({ author_id, id }) =>
      author_id !== viewer.id && !followed.has(author_id) && !excluded.has(author_id) && !dismissed.has(id),
  })
  feed.reading.metrics.items.inc({ stage: 'popular' }, picked.length)
  return picked
}

/** Light pass → features → full score. Undefined when the ranker fails. */
async function score(read: Read, ranker: Ranker, { candidates, room }: Group): Promise<Scored[] | undefined> {
  if (candidates.length === 0) return []
  const light = await required(read, 'light', () => lightPass(ranker, candidates, room)).catch(() =>
    degrade(read, 'ranker', 'error'),
  )
  if (!light) return undefined
  const head = light.slice(0, FULLY_SCORED).map(({ candidate }) => candidate)
  const features =
    (await optional(read, 'features', () => loadFeatures(read.feed, head))) ?? head.map(() => NO_FEATURES)
  const scored = await optional(read, 'ranker', () => fullScore(ranker, head, features, read.viewer.id))
  return scored?.concat(light.slice(head.length))
}

/** Sources → merge → coarse filter → light pass → full score → diversity → blend. It checks no permission. */
export async function rankFeed(read: Read, nowMs: number): Promise<Session<Entry[]>> {
  const { feed, viewer } = read
  const { limits, ranker } = feed.reading
  const reader = await openFollows(read)
  const span = { before: undefined, limit: limits.session }
  const [found, history = NO_HISTORY] = await Promise.all([
    readFollowed(read, reader, span, Math.ceil(limits.session * AUTHOR_SHARE)),
    optional(read, 'history', () => loadHistory(feed, viewer.id)),
  ])
  const describe = ({ author_id, id }: PostRef, source: Source): Candidate => ({
    author_id,
    id,
    source,
    ageMs: Math.max(0, nowMs - timeOfId(id)),
    affinity: history.affinities.get(author_id) ?? 0,
    dismissals: history.dismissals.get(author_id) ?? 0,
    isSeen: history.seen.has(id),
  })
  const candidates = found.refs
    .filter(
      ({ author_id, id }) =>
        (reader.followed.has(author_id) || author_id === viewer.id) &&
        !history.excluded.has(author_id) &&
        !history.dismissed.has(id),
    )
    .map((ref) => describe(ref, ref.author_id === viewer.id ? 'own' : 'following'))
  // A feed whose sources were cut short has more followed posts to come.
  const fillTo = found.horizon === undefined ? Math.min(limits.fillTo, limits.session) : 0
  const picked = await recommend(read, reader.followed, history, fillTo - candidates.length)
  const followed = { candidates, room: limits.session - picked.length }
  const recommended = { candidates: picked.map((ref) => describe(ref, ref.source)), room: picked.length }

  const scores = await Promise.all([score(read, ranker, followed), score(read, ranker, recommended)])
  const isRanked = scores.every((list) => list !== undefined)
  const [main = [], extra = []] = isRanked
    ? scores
    : [followed, recommended].map((group) => lightPass(freshnessRanker, group.candidates, group.room))
  const ordered = await required(read, 'diversity', () => blend(diversify(main), diversify(extra), fillTo))

  const entries = ordered.map(({ candidate, features }): Entry => {
    const { author_id, id, source } = candidate
    return { author_id, id, source, signals: signalsOf(isRanked ? candidate : { ...candidate, affinity: 0 }, features) }
  })
  const rest = found.hasGaps ? firstIdAt(nowMs + 1) : newerOf(found.horizon, boundOfLeftOut(candidates, main))
  return { ranker: (isRanked ? ranker : freshnessRanker).version, entries, rest }
}

/** An id just after the newest candidate that found no room. */
function boundOfLeftOut(candidates: Candidate[], kept: Scored[]): string | undefined {
  if (kept.length === candidates.length) return undefined
  const keptIds = new Set(kept.map(({ candidate }) => candidate.id))
  const newest = candidates.reduce((best, { id }) => (id > best && !keptIds.has(id) ? id : best), '')
  return `${newest}0`
}
