import { Refusal } from '../../../contracts/errors.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { prepared } from '../../../platform/db/prepared.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { requireVisible } from '../posts/exact-check.ts'
import { fromPublicId, type PostRef } from '../posts/post-ref.ts'
import type { FeedTables } from '../schema.ts'
import { addToStanding } from './engagement.ts'

const findAmong = prepared((db: Sql<FeedTables>, $: { viewerId: string; ids: string[] }) =>
  db.selectFrom('dismissals').select('post_id').where('viewer_id', '=', $.viewerId).where('post_id', 'in', $.ids),
)

export async function findDismissed(db: Sql<FeedTables>, viewerId: string, refs: PostRef[]): Promise<Set<string>> {
  const rows = await findAmong(db, { viewerId, ids: refs.map((ref) => ref.id) })
  return new Set(rows.map((row) => row.post_id))
}

/** "Not interested": the post leaves the viewer's ranked feed, and its author's others rank lower. */
export async function dismissPost(feed: FeedContext, viewer: User, publicId: string): Promise<void> {
  await feed.reading.dismissLimit.consume(viewer.id)
  const { row: ref, relation } = await requireVisible(feed, viewer, publicId)
  if (relation === 'self') throw new Refusal('forbidden', 'You cannot mark your own post as not interesting')
  await feed.db.transaction(async (tx) => {
    const isNew = await tx
      .insertInto('dismissals')
      .values({ viewer_id: viewer.id, post_id: ref.id, author_id: ref.author_id, created_at: feed.clock.now() })
      .onConflict((c) => c.doNothing())
      .returning('post_id')
      .executeTakeFirst()
    if (isNew) await addToStanding(tx, ref.author_id, 'dismissals', 1)
  })
}

/** Works even if the post is hidden by now, and says nothing of whether it exists. */
export async function undoDismissal(feed: FeedContext, viewer: User, publicId: string): Promise<void> {
  const ref = fromPublicId(publicId)
  if (!ref) throw new Refusal('post_not_found')
  await feed.db.transaction(async (tx) => {
    const { numDeletedRows } = await tx
      .deleteFrom('dismissals')
      .where((eb) => eb.and({ viewer_id: viewer.id, post_id: ref.id, author_id: ref.author_id }))
      .executeTakeFirst()
    if (numDeletedRows > 0) await addToStanding(tx, ref.author_id, 'dismissals', -1)
  })
}
