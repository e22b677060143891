import { HOUR_MS } from '../../../platform/clock.ts'
import type { Sql, Tx } from '../../../platform/db/database.ts'
import { timeOfId } from '../../../platform/ids.ts'
import type { FeedContext } from '../context.ts'
import type { PostRef } from '../posts/post-ref.ts'
import type { FeedTables } from '../schema.ts'

export interface Engagement {
  viewerId: string
  post: PostRef
  kind: 'like' | 'unlike' | 'comment'
}

const POINTS = { like: 1, unlike: -1, comment: 3 }
const TREND_HALF_LIFE_MS = 12 * HOUR_MS

/** Twice the likes are worth one half-life of age, so heat is a time: when a post with one like would be as hot. */
export function heatOf(likes: number, createdAt: number): number {
  return likes > 0 ? Math.round(createdAt + Math.log2(likes) * TREND_HALF_LIFE_MS) : 0
}

/** Call it once for each like, unlike or comment that took effect. Authors cannot raise themselves. */
export async function noteEngagement(
  feed: FeedContext,
  tx: Tx<FeedTables>,
  { viewerId, post, kind }: Engagement,
): Promise<void> {
  if (viewerId === post.author_id) return
  const step = POINTS[kind]
  const pair = { viewer_id: viewerId, author_id: post.author_id }
  if (step > 0) await raiseAffinity(tx, pair, step, feed.clock.now())
  else await lowerAffinity(tx, pair)
  // One person can comment without end but like only once, so only likes count for everyone else.
  if (kind === 'comment') return
  await addToTrend(tx, post, step)
  await addToStanding(tx, post.author_id, 'likes', step)
}

type Pair = Record<'viewer_id' | 'author_id', string>

async function raiseAffinity(tx: Sql<FeedTables>, pair: Pair, points: number, nowMs: number): Promise<void> {
  await tx
    .insertInto('affinities')
    .values({ ...pair, points, engaged_at: nowMs })
    .onConflict((c) =>
      c
        .columns(['viewer_id', 'author_id'])
        .doUpdateSet((eb) => ({ points: eb('affinities.points', '+', points), engaged_at: nowMs })),
    )
    .execute()
}

async function lowerAffinity(tx: Sql<FeedTables>, pair: Pair): Promise<void> {
  await tx
    .updateTable('affinities')
    .set((eb) => ({ points: eb('points', '-', POINTS.like) }))
    .where((eb) => eb.and(pair))
    .where('points', '>', 0)
    .execute()
}

async function addToTrend(tx: Sql<FeedTables>, { author_id, id }: PostRef, step: number): Promise<void> {
  const key = { author_id, post_id: id }
  const { likes } = await tx
    .insertInto('trends')
    .values({ ...key, likes: Math.max(step, 0), heat: 0 })
    .onConflict((c) =>
      c.columns(['author_id', 'post_id']).doUpdateSet((eb) => ({ likes: eb('trends.likes', '+', step) })),
    )
    .returning('likes')
    .executeTakeFirstOrThrow()
  await tx
    .updateTable('trends')
    .set({ likes: Math.max(likes, 0), heat: heatOf(likes, timeOfId(id)) })
    .where((eb) => eb.and(key))
    .execute()
}

export async function addToStanding(
  tx: Sql<FeedTables>,
  authorId: string,
  count: 'likes' | 'dismissals',
  step: number,
): Promise<void> {
  await tx
    .insertInto('standings')
    .values({ author_id: authorId, likes: 0, dismissals: 0, [count]: Math.max(step, 0) })
    .onConflict((c) => c.column('author_id').doUpdateSet((eb) => ({ [count]: eb(`standings.${count}`, '+', step) })))
    .execute()
}
