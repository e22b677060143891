import { Refusal } from '../../../contracts/errors.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { exactCheck } from '../posts/exact-check.ts'
import { fromPublicId, type PostRef } from '../posts/post-ref.ts'
import type { PostRow } from '../posts/tables.ts'
import type { FeedTables } from '../schema.ts'

/**
 * For taking a reaction back. Under a hidden post the user's own is removed all the same, and the answer is still that
 * for a missing post: either way it is gone, and they learn nothing of the post.
 */
export async function requireVisibleOrWithdraw(
  feed: FeedContext,
  user: User,
  publicId: string,
  withdraw: (tx: Tx<FeedTables>, post: PostRef) => Promise<unknown>,
): Promise<PostRow> {
  const ref = fromPublicId(publicId)
  const [post] = ref ? await exactCheck(feed, user, [ref]) : []
  if (post) return post.row
  if (ref) await feed.db.transaction((tx) => withdraw(tx, ref))
  throw new Refusal('post_not_found')
}
