import { createHash } from 'node:crypto'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { NewPost, Post } from '../../../contracts/feed/posts.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { deleteInSlices } from '../../../platform/db/prune.ts'
import { firstIdAt } from '../../../platform/ids.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { fanOutJob } from '../delivery/jobs.ts'
import { addToCount } from '../graph/store.ts'
import type { FeedTables } from '../schema.ts'
import { OPEN_TO } from './audience.ts'
import { exactCheck, toPost } from './exact-check.ts'
import { claimKey, deleteKeysBefore, findKey, insertPost } from './store.ts'
import type { PostKeyRow, PostRow } from './tables.ts'

const KEY_RETENTION_MS = 7 * DAY_MS

type Draft = Pick<PostRow, 'author_id' | 'id' | 'text' | 'visibility' | 'created_at'>

/** Stores the post, counts it and asks for its delivery, all in the caller's transaction. */
export async function storePost(feed: FeedContext, tx: Tx<FeedTables>, draft: Draft): Promise<PostRow> {
  const { author_id, id, visibility, created_at } = draft
  const isForFollowers = OPEN_TO.follower.includes(visibility)
  const row: PostRow = {
    ...draft,
    version: 1,
    deleted_at: null,
    delivery_position: '',
    delivered_at: isForFollowers ? null : created_at,
  }
  await insertPost(tx, row)
  await addToCount(tx, author_id, `${visibility}_post_count`, 1)
  if (isForFollowers) {
    await feed.jobs.enqueue(tx, fanOutJob, { post: { author_id, id }, version: row.version, after: '' })
  }
  return row
}

export async function publishPost(feed: FeedContext, author: User, post: NewPost, key?: string): Promise<Post> {
  // Only so that a repeat costs nothing of the rate limit. The key's constraint settles races.
  const earlier = key && (await findKey(feed.db.primary, author.id, key))
  if (earlier) return repeatPost(feed, author, post, earlier)

  await feed.postLimit.consume(author.id)
  const outcome = await feed.db.transaction(async (tx): Promise<{ row: PostRow } | { holder: PostKeyRow }> => {
    const ref = { author_id: author.id, id: feed.newId() }
    if (key) {
      const claim = { author_id: author.id, idempotency_key: key, post_id: ref.id, request_hash: hashOf(post) }
      const holder = await claimKey(tx, claim)
      if (holder.post_id !== ref.id) return { holder }
    }
    const draft = { ...ref, text: post.text, visibility: post.visibility, created_at: feed.clock.now() }
    return { row: await storePost(feed, tx, draft) }
  })
  return 'row' in outcome ? toPost({ row: outcome.row, author }) : repeatPost(feed, author, post, outcome.holder)
}

function hashOf({ text, visibility }: NewPost): string {
  return createHash('sha256').update(JSON.stringify({ text, visibility })).digest('base64url')
}

async function repeatPost(feed: FeedContext, author: User, post: NewPost, holder: PostKeyRow): Promise<Post> {
  if (holder.request_hash !== hashOf(post)) {
    const message = 'This key was already used for a different post'
    throw invalidFields({ field: 'idempotency-key', code: 'key_reused', message })
  }
  const [first] = await exactCheck(feed, author, [{ author_id: author.id, id: holder.post_id }])
  if (!first) throw new Refusal('post_not_found', 'The post that was made with this key has been deleted')
  return toPost(first)
}

export function pruneKeys({ db, clock }: FeedContext, signal: AbortSignal): Promise<void> {
  const oldestKept = firstIdAt(clock.now() - KEY_RETENTION_MS)
  return deleteInSlices(db, signal, (tx, limit) => deleteKeysBefore(tx, oldestKept, limit))
}
