import { sql } from 'kysely'
import type { Source } from '../../../contracts/feed/timeline.ts'
import { MINUTE_MS, SECOND_MS } from '../../../platform/clock.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { matchesAny, prepared } from '../../../platform/db/prepared.ts'
import type { FeedContext } from '../context.ts'
import type { PostRef } from '../posts/post-ref.ts'
import type { FeedTables } from '../schema.ts'
import type { Pool } from './caches.ts'
import { countUp } from './order.ts'

type Db = Sql<FeedTables>

const POPULAR_POSTS = 500
const RECENT_POSTS = 1000
/** With fewer recent posts than this, the pool looks further back, past the authors who crowd it. */
const ENOUGH_RECENT = 200
const LOOKS_BACK = 3
const POSTS_PER_LOOK = 20_000
/** Of one author, in each list of the pool. */
const POSTS_PER_AUTHOR = 5
const SAMPLED_PEOPLE = 4
const FOLLOWS_EACH = 30
const SAMPLE_LASTS_MS = 5 * MINUTE_MS

/** Written out, so that the partial index is used. */
const publicPosts = (db: Db) =>
  db
    .selectFrom('posts')
    .select(['author_id', 'id'])
    .where('deleted_at', 'is', null)
    .where('visibility', '=', sql.lit('public' as const))

const listRecent = prepared((db: Db, _: object) => publicPosts(db).orderBy('id', 'desc').limit(RECENT_POSTS))

const findPublic = prepared((db: Db, $: { refs: PostRef[] }) =>
  publicPosts(db).where(matchesAny(['author_id', 'id'], $.refs)),
)

const listHottest = prepared((db: Db, _: object) =>
  db
    .selectFrom('trends')
    .select(['author_id', 'post_id as id'])
    .where('heat', '>', 0)
    .orderBy('heat', 'desc')
    .limit(POPULAR_POSTS),
)

const listLastFollowed = prepared((db: Db, $: { userId: string }) =>
  db
    .selectFrom('following')
    .select('author_id')
    .where('follower_id', '=', $.userId)
    .orderBy('id', 'desc')
    .limit(FOLLOWS_EACH),
)

function capAuthors(refs: PostRef[]): PostRef[] {
  const counts = new Map<string, number>()
  return refs.filter((ref) => countUp(counts, ref.author_id) < POSTS_PER_AUTHOR)
}

function listEarlier(db: Db, before: string, except: string[]): Promise<PostRef[]> {
  return db
    .selectFrom(publicPosts(db).where('id', '<', before).orderBy('id', 'desc').limit(POSTS_PER_LOOK).as('earlier'))
    .selectAll()
    .$if(except.length > 0, (query) => query.where('author_id', 'not in', except))
    .orderBy('id', 'desc')
    .limit(RECENT_POSTS)
    .execute()
}

async function gatherRecent(db: Db, newest: PostRef[], popular: ReadonlySet<string>): Promise<PostRef[]> {
  let recent: PostRef[] = []
  let batch = newest
  for (let looks = 0; ; looks++) {
    recent = capAuthors([...recent, ...batch.filter((ref) => !popular.has(ref.id))])
    const last = batch[RECENT_POSTS - 1]
    if (!last || recent.length >= ENOUGH_RECENT || looks === LOOKS_BACK) return recent
    const counts = new Map<string, number>()
    const crowding = recent.map((ref) => ref.author_id).filter((id) => countUp(counts, id) === POSTS_PER_AUTHOR - 1)
    batch = await listEarlier(db, last.id, crowding)
  }
}

async function loadPool({ db, clock }: FeedContext): Promise<Pool> {
  const [hottest, newest] = await Promise.all([listHottest(db.stale, {}), listRecent(db.stale, {})])
  const open = new Set((await findPublic(db.stale, { refs: hottest })).map((ref) => ref.id))
  const popular = capAuthors(hottest.filter((ref) => open.has(ref.id)))
  const recent = await gatherRecent(db.stale, newest, open)
  const byAuthor = new Map<string, PostRef[]>()
  for (const ref of [...popular, ...recent]) byAuthor.set(ref.author_id, [...(byAuthor.get(ref.author_id) ?? []), ref])
  // A small pool is cheap to load, and on a small site each new post matters.
  const lifeMs = Math.max(SECOND_MS, 10 * (hottest.length + newest.length))
  return { popular, recent, byAuthor, expiresAt: clock.now() + lifeMs }
}

/** One reader waits for a new pool, and the others use the old one meanwhile. */
export async function readPool(feed: FeedContext): Promise<Pool> {
  const { caches, metrics } = feed.reading
  const { pool } = caches
  const isUsable = pool !== undefined && (pool.expiresAt > feed.clock.now() || caches.poolLoad !== undefined)
  metrics.countCache('pool', Number(isUsable), Number(!isUsable))
  if (isUsable) return pool
  caches.poolLoad ??= loadPool(feed).finally(() => {
    caches.poolLoad = undefined
  })
  caches.pool = await caches.poolLoad
  return caches.pool
}

/** Whom a few of the followed people follow, the most shared first. The few take turns as time passes. */
export async function readNetwork(feed: FeedContext, followed: ReadonlySet<string>): Promise<string[]> {
  const people = [...followed]
  const start = (Math.floor(feed.clock.now() / SAMPLE_LASTS_MS) * SAMPLED_PEOPLE) % Math.max(people.length, 1)
  const sample = [...people.slice(start, start + SAMPLED_PEOPLE), ...people.slice(0, Math.min(start, SAMPLED_PEOPLE))]
  const followsOf = async (userId: string): Promise<[string, string]> => {
    const rows = await listLastFollowed(feed.db.stale, { userId })
    return [userId, rows.map((row) => row.author_id).join(' ')]
  }
  const lists = await feed.reading.caches.follows.read(
    sample.slice(0, SAMPLED_PEOPLE),
    (id) => id,
    async (missing) => new Map(await Promise.all(missing.map(followsOf))),
  )
  const counts = new Map<string, number>()
  for (const list of lists) for (const id of list ? list.split(' ') : []) countUp(counts, id)
  return [...counts].sort((a, b) => b[1] - a[1]).map(([id]) => id)
}

export interface Recommendation extends PostRef {
  source: Source
}

export interface Wish {
  count: number
  /** Whether posts that nothing speaks for may make up the count. */
  isFilling: boolean
  mayRecommend(ref: PostRef): boolean
  seen: ReadonlySet<string>
}

/** Up to half from the network, unless nothing else is left. Seen posts only fill a feed that has no others. */
export function pickRecommendations(pool: Pool, network: string[], wish: Wish): Recommendation[] {
  const picked = new Map<string, Recommendation>()
  function take(source: Source, refs: PostRef[], upTo: number, isSeen: boolean): void {
    for (const ref of refs) {
      if (picked.size >= upTo) return
      if (!picked.has(ref.id) && wish.seen.has(ref.id) === isSeen && wish.mayRecommend(ref))
        picked.set(ref.id, { author_id: ref.author_id, id: ref.id, source })
    }
  }
  const ofNetwork = network.flatMap((authorId) => pool.byAuthor.get(authorId) ?? [])
  for (const isSeen of wish.isFilling ? [false, true] : [false]) {
    take('network', ofNetwork, wish.count / 2, isSeen)
    take('popular', pool.popular, wish.count, isSeen)
    take('network', ofNetwork, wish.count, isSeen)
    if (wish.isFilling) take('recent', pool.recent, wish.count, isSeen)
  }
  return [...picked.values()]
}
