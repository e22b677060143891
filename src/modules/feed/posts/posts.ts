import type { Page, PageQuery } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { Post } from '../../../contracts/feed/posts.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { retractJob } from '../delivery/jobs.ts'
import { requirePerson } from '../graph/people.ts'
import { addToCount, findFollowedAmong } from '../graph/store.ts'
import { OPEN_TO, relationTo } from './audience.ts'
import { exactCheck, toPost, type VisiblePost } from './exact-check.ts'
import { fromPublicId } from './post-ref.ts'
import { listLiveRefs, markDeleted } from './store.ts'

/** A hidden post is refused exactly as a missing one. */
async function requireVisible(feed: FeedContext, viewer: User | undefined, publicId: string): Promise<VisiblePost> {
  const ref = fromPublicId(publicId)
  const [post] = ref ? await exactCheck(feed, viewer, [ref]) : []
  if (!post) throw new Refusal('post_not_found')
  return post
}

export async function readPost(feed: FeedContext, viewer: User | undefined, publicId: string): Promise<Post> {
  return toPost(await requireVisible(feed, viewer, publicId))
}

export async function deletePost(feed: FeedContext, user: User, publicId: string): Promise<void> {
  const { row, relation } = await requireVisible(feed, user, publicId)
  if (relation !== 'self') throw new Refusal('forbidden', 'Only its author may delete a post')
  const post = { author_id: row.author_id, id: row.id }
  await feed.db.transaction(async (tx) => {
    const tombstone = await markDeleted(tx, post, feed.clock.now())
    if (!tombstone) throw new Refusal('post_not_found')
    await addToCount(tx, post.author_id, `${tombstone.visibility}_post_count`, -1)
    // Only frees space: every read checks the tombstone itself.
    if (OPEN_TO.follower.includes(tombstone.visibility)) await feed.jobs.enqueue(tx, retractJob, { post, after: '' })
  })
}

export async function listPostsBy(
  feed: FeedContext,
  viewer: User | undefined,
  name: string,
  { cursor, limit }: PageQuery,
): Promise<Page<Post>> {
  const span = { before: idCursor(cursor), limit: limit + 1 }
  const { id } = await requirePerson(feed, viewer, name)
  const relation = relationTo(id, viewer?.id, await findFollowedAmong(feed.db.primary, viewer?.id, [id]))
  const refs = await listLiveRefs(feed.db.primary, [id], OPEN_TO[relation], span)
  const page = toPage(
    refs,
    limit,
    (ref) => ref.id,
    (ref) => ref,
  )
  return { ...page, items: (await exactCheck(feed, viewer, page.items)).map(toPost) }
}
