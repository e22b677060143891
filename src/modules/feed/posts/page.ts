import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { exactCheck } from './exact-check.ts'
import { fromPublicId, toPublicId } from './post-ref.ts'

export async function findPostPage(
  feed: FeedContext,
  viewer: User | undefined,
  publicId: string,
): Promise<string | undefined> {
  const ref = fromPublicId(publicId)
  const [post] = ref ? await exactCheck(feed, viewer, [ref]) : []
  return post && `/app/feed/posts/${toPublicId(post.row)}`
}
