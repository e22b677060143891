import { createHash } from 'node:crypto'
import type { CardSource } from '../../../contracts/activity.ts'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { Mention, Metadata, NewPost, Post } from '../../../contracts/feed/posts.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { deleteInSlices } from '../../../platform/db/prune.ts'
import { firstIdAt } from '../../../platform/ids.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { requestDelivery } from '../delivery/hooks.ts'
import { addToCount } from '../graph/store.ts'
import { type Attachment, attachImages } from '../media/attachments.ts'
import type { FeedTables } from '../schema.ts'
import { requireKnownSubject } from '../subjects/ask.ts'
import { toSpoilerFlag } from '../subjects/cover.ts'
import { listUnderSubject } from '../subjects/store.ts'
import { countOf } from './audience.ts'
import { exactCheck } from './exact-check.ts'
import { toJsonColumn } from './json-column.ts'
import { findMentions } from './mentions.ts'
import { announcePostJob } from './notices.ts'
import { presentPost } from './present.ts'
import { claimKey, deleteKeysBefore, findKey, insertPost } from './store.ts'
import type { PostKeyRow, PostRow } from './tables.ts'
import { checkLinks } from './written-links.ts'

const KEY_RETENTION_MS = 7 * DAY_MS

export interface Draft extends Pick<PostRow, 'author_id' | 'id' | 'text' | 'visibility' | 'created_at'> {
  subject?: string | null | undefined
  is_spoiler?: 0 | 1
  metadata?: Metadata | null | undefined
  mentions?: Mention[]
  media?: Attachment[]
  card?: CardSource
}

type Request = NewPost & Pick<Draft, 'card'>

/** Stores the post, counts it and asks for its delivery, all in the caller's transaction. It notifies nobody. */
export async function storePost(feed: FeedContext, tx: Tx<FeedTables>, draft: Draft): Promise<PostRow> {
  const { author_id, id, text, visibility, created_at } = draft
  const row: PostRow = {
    author_id,
    id,
    text,
    visibility,
    version: 1,
    created_at,
    edited_at: null,
    deleted_at: null,
    subject: draft.subject ?? null,
    is_spoiler: draft.is_spoiler ?? 0,
    metadata: toJsonColumn(draft.metadata),
    mentions: toJsonColumn(draft.mentions),
    media: toJsonColumn(draft.media),
    card: toJsonColumn(draft.card),
    like_count: 0,
    comment_count: 0,
  }
  await insertPost(tx, row)
  await addToCount(tx, author_id, countOf(row), 1)
  await requestDelivery(feed, tx, row)
  return row
}

export async function publishPost(feed: FeedContext, author: User, post: Request, key?: string): Promise<Post> {
  // Only so that a repeat costs nothing of the rate limit. The key's constraint settles races.
  const earlier = key && (await findKey(feed.db.primary, author.id, key))
  if (earlier) return repeatPost(feed, author, post, earlier)

  const is_spoiler = toSpoilerFlag(post.subject, post.is_spoiler ?? Boolean(post.subject))
  await feed.postLimit.consume(author.id)
  if (post.subject) await requireKnownSubject(feed, author, post.subject)
  await checkLinks(feed, 'text', post.text)
  const mentions = await findMentions(feed, post.text)
  const outcome = await feed.db.transaction(async (tx): Promise<{ row: PostRow } | { holder: PostKeyRow }> => {
    const ref = { author_id: author.id, id: feed.newId() }
    if (key) {
      const claim = { author_id: author.id, idempotency_key: key, post_id: ref.id, request_hash: hashOf(post) }
      const holder = await claimKey(tx, claim)
      if (holder.post_id !== ref.id) return { holder }
    }
    const media = await attachImages(tx, ref, post.media_ids ?? [])
    const row = await storePost(feed, tx, {
      ...post,
      ...ref,
      is_spoiler,
      mentions,
      media,
      created_at: feed.clock.now(),
    })
    if (row.subject !== null) await listUnderSubject(tx, row.subject, ref)
    if (mentions.length > 0) await feed.jobs.enqueue(tx, announcePostJob, ref)
    return { row }
  })
  if ('holder' in outcome) return repeatPost(feed, author, post, outcome.holder)
  return presentPost(feed, author, { row: outcome.row, author })
}

/** A client may write the keys of an object in any order. */
function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}

function hashOf({ text, visibility, media_ids = [], subject, is_spoiler, metadata, card }: Request): string {
  const request = JSON.stringify([text, visibility, media_ids, subject, is_spoiler, metadata, card], withSortedKeys)
  return createHash('sha256').update(request).digest('base64url')
}

export function keyReused(): Refusal {
  const message = 'This key was already used for something different'
  return invalidFields({ field: 'idempotency-key', code: 'key_reused', message })
}

async function repeatPost(feed: FeedContext, author: User, post: Request, holder: PostKeyRow): Promise<Post> {
  if (holder.request_hash !== hashOf(post)) throw keyReused()
  const [first] = await exactCheck(feed, author, [{ author_id: author.id, id: holder.post_id }])
  if (!first) throw new Refusal('post_not_found', 'The post that was made with this key has been deleted')
  return presentPost(feed, author, first)
}

export function pruneKeys({ db, clock }: FeedContext, signal: AbortSignal): Promise<void> {
  const oldestKept = firstIdAt(clock.now() - KEY_RETENTION_MS)
  return deleteInSlices(db, signal, (tx, limit) => deleteKeysBefore(tx, oldestKept, limit))
}
