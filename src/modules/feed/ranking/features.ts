import type { Sql } from '../../../platform/db/database.ts'
import { matchesAny, prepared } from '../../../platform/db/prepared.ts'
import type { FeedContext } from '../context.ts'
import type { PostRef } from '../posts/post-ref.ts'
import type { FeedTables } from '../schema.ts'
import { type Features, qualityOf } from './ranker.ts'

type Db = Sql<FeedTables>

const findCounts = prepared((db: Db, $: { refs: PostRef[] }) =>
  db
    .selectFrom('posts')
    .select(['id', 'like_count as likes', 'comment_count as comments'])
    .where(matchesAny(['author_id', 'id'], $.refs)),
)

const findDoubted = prepared((db: Db, $: { ids: string[] }) =>
  db.selectFrom('standings').selectAll().where('author_id', 'in', $.ids).where('dismissals', '>', 0),
)

/** In the order of `refs`. */
export async function loadFeatures({ db, reading }: FeedContext, refs: PostRef[]): Promise<Features[]> {
  const [counts, qualities] = await Promise.all([
    reading.caches.counts.read(
      refs,
      (ref) => ref.id,
      async (missing) => new Map((await findCounts(db.stale, { refs: missing })).map((row) => [row.id, row])),
    ),
    reading.caches.quality.read(
      refs,
      (ref) => ref.author_id,
      async (missing) => {
        const rows = await findDoubted(db.stale, { ids: missing.map((ref) => ref.author_id) })
        return new Map(rows.map((row) => [row.author_id, qualityOf(row.likes, row.dismissals)]))
      },
    ),
  ])
  return counts.map(({ likes, comments }, at) => ({ likes, comments, quality: qualities[at] ?? 1 }))
}
