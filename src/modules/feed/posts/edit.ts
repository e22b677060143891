import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import { EMPTY_POST, type Post, type PostChange } from '../../../contracts/feed/posts.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { requestDelivery } from '../delivery/hooks.ts'
import { addToCount } from '../graph/store.ts'
import type { FeedTables } from '../schema.ts'
import { toSpoilerFlag } from '../subjects/cover.ts'
import { countOf } from './audience.ts'
import { requireVisible } from './exact-check.ts'
import { toJsonColumn } from './json-column.ts'
import { findMentions } from './mentions.ts'
import { announcePostJob } from './notices.ts'
import type { PostRef } from './post-ref.ts'
import { presentPost } from './present.ts'
import { holdLivePost, updateLivePost } from './store.ts'
import type { PostRow } from './tables.ts'
import { checkLinks } from './written-links.ts'

const EDITABLE = ['text', 'visibility', 'is_spoiler', 'metadata', 'media'] as const
type Revision = Partial<Pick<PostRow, (typeof EDITABLE)[number] | 'mentions'>>

/** Raises the version and asks for delivery again, unless the revision changes nothing. */
export async function revisePost(
  feed: FeedContext,
  tx: Tx<FeedTables>,
  post: PostRef,
  revise: (row: PostRow) => Revision,
): Promise<PostRow> {
  const was = await holdLivePost(tx, post)
  if (!was) throw new Refusal('post_not_found')
  const revision = revise(was)
  const next = { ...was, ...revision }
  if (EDITABLE.every((column) => next[column] === was[column])) return was
  if (next.text.trim() === '' && next.media === null && next.card === null)
    throw invalidFields({ field: 'text', ...EMPTY_POST })

  const isReworded = next.text !== was.text || next.media !== was.media
  const stamp = { version: was.version + 1, edited_at: isReworded ? feed.clock.now() : was.edited_at }
  await updateLivePost(tx, post, { ...revision, ...stamp })
  const row = { ...next, ...stamp }
  if (row.visibility !== was.visibility) {
    await addToCount(tx, row.author_id, countOf(was), -1)
    await addToCount(tx, row.author_id, countOf(row), 1)
  }
  await requestDelivery(feed, tx, row)
  if (row.mentions !== null && (row.mentions !== was.mentions || row.visibility !== was.visibility)) {
    await feed.jobs.enqueue(tx, announcePostJob, { author_id: row.author_id, id: row.id })
  }
  return row
}

export async function editPost(feed: FeedContext, user: User, publicId: string, change: PostChange): Promise<Post> {
  const { row: post, relation, card } = await requireVisible(feed, user, publicId)
  if (relation !== 'self') throw new Refusal('forbidden', 'Only its author may change a post')
  const { text, visibility, is_spoiler, metadata } = change
  // An author who has used up the allowance can still hide a post.
  const onlyHides = visibility === 'private' && text === undefined && metadata === undefined && is_spoiler !== false
  if (!onlyHides) await feed.postLimit.consume(user.id)
  if (text !== undefined) await checkLinks(feed, 'text', text, post.text)
  const revision: Revision = {
    ...(text !== undefined && { text, mentions: toJsonColumn(await findMentions(feed, text)) }),
    ...(visibility !== undefined && { visibility }),
    ...(is_spoiler !== undefined && { is_spoiler: toSpoilerFlag(post.subject, is_spoiler) }),
    ...(metadata !== undefined && { metadata: toJsonColumn(metadata) }),
  }
  const row = await feed.db.transaction((tx) => revisePost(feed, tx, post, () => revision))
  return presentPost(feed, user, { row, author: user, card })
}
