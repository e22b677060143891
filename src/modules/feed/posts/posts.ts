import type { PageQuery } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { Post, PostPage } from '../../../contracts/feed/posts.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { deleteInSlices } from '../../../platform/db/prune.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { retractDelivery } from '../delivery/hooks.ts'
import { requirePerson } from '../graph/people.ts'
import { readRelations } from '../graph/relations.ts'
import { addToCount } from '../graph/store.ts'
import { attachmentsOf } from '../media/attachments.ts'
import { discardImage } from '../media/images.ts'
import { deleteReactions } from '../reactions/store.ts'
import type { FeedTables } from '../schema.ts'
import { unlistFromSubject } from '../subjects/store.ts'
import { countOf, OPEN_TO, relationTo } from './audience.ts'
import { requireVisible } from './exact-check.ts'
import { readPostPage } from './post-page.ts'
import type { PostRef } from './post-ref.ts'
import { presentPost } from './present.ts'
import { holdLivePost, listLiveRefs, updateLivePost } from './store.ts'

export const eraseReactionsJob = defineJob<PostRef>('feed.erase-reactions', { priority: 'low' })

const NO_CONTENT = {
  text: '',
  subject: null,
  is_spoiler: 0,
  metadata: null,
  mentions: null,
  media: null,
  card: null,
} as const

export async function readPost(
  feed: FeedContext,
  viewer: User | undefined,
  publicId: string,
  reveals = false,
): Promise<Post> {
  return presentPost(feed, viewer, await requireVisible(feed, viewer, publicId), { reveals })
}

/** Leaves a tombstone, which every read checks: the jobs only free space. False when the post was already gone. */
export async function buryPost(feed: FeedContext, tx: Tx<FeedTables>, { author_id, id }: PostRef): Promise<boolean> {
  const post = { author_id, id }
  const was = await holdLivePost(tx, post)
  if (!was) return false
  await updateLivePost(tx, post, { ...NO_CONTENT, deleted_at: feed.clock.now(), version: was.version + 1 })
  await addToCount(tx, author_id, countOf(was), -1)
  if (was.subject !== null) await unlistFromSubject(tx, was.subject, post)
  await retractDelivery(feed, tx, post)
  for (const image of attachmentsOf(was)) await discardImage(feed, tx, { owner_id: author_id, id: image.id })
  if (was.like_count + was.comment_count > 0) await feed.jobs.enqueue(tx, eraseReactionsJob, post)
  return true
}

export async function deletePost(feed: FeedContext, user: User, publicId: string): Promise<void> {
  const { row, relation } = await requireVisible(feed, user, publicId)
  if (relation !== 'self') throw new Refusal('forbidden', 'Only its author may delete a post')
  if (!(await feed.db.transaction((tx) => buryPost(feed, tx, row)))) throw new Refusal('post_not_found')
}

export async function eraseReactions({ db }: FeedContext, post: PostRef, signal: AbortSignal): Promise<void> {
  for (const table of ['comments', 'likes'] as const) {
    await deleteInSlices(db, signal, (tx, limit) => deleteReactions(tx, table, post, limit))
  }
}

export async function listPostsBy(
  feed: FeedContext,
  viewer: User | undefined,
  name: string,
  query: PageQuery,
): Promise<PostPage> {
  const { id } = await requirePerson(feed, viewer, name)
  const { followed, blocked } = await readRelations(feed.db.primary, viewer?.id, [id])
  if (blocked.has(id)) return { items: [], next_cursor: null, degraded: [] }
  const open = OPEN_TO[relationTo(id, viewer?.id, followed)]
  return readPostPage(feed, viewer, query, {
    name: `by ${id}`,
    list: (span) => listLiveRefs(feed.db.primary, id, open, span),
  })
}
