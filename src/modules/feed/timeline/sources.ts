import type { FeedContext } from '../context.ts'
import { findInbox, listEntries, readFollows } from '../delivery/inbox-store.ts'
import { noteReader } from '../delivery/inboxes.ts'
import { findAuthorsToPull, mergeRefs, NEWEST, pullPosts } from '../delivery/pull.ts'
import type { InboxRow } from '../delivery/tables.ts'
import { OPEN_TO } from '../posts/audience.ts'
import type { PostRef } from '../posts/post-ref.ts'
import { listLiveRefs, type Span } from '../posts/store.ts'

/*
 * The followed sources. Each gives its own newest candidates in the span, newest first. They overlap, and may name posts
 * that are now hidden. Between them they miss no post, if they are read in the order of this file: a post moves from
 * being pulled to the inbox, and from there to below its floor, so that order meets it wherever it moves meanwhile.
 * Only the last may use a replica, which can show a move before the primary does.
 */

export { mergeRefs }

export interface Reader {
  id: string
  followed: ReadonlySet<string>
  /** Followed authors whose earlier posts have not reached the inbox. */
  newIds: string[]
  /** As it was before any source was read. */
  inbox: InboxRow
}

export async function openReader(feed: FeedContext, viewerId: string): Promise<Reader> {
  const inbox = await noteReader(feed, viewerId)
  const { followedIds, newIds } = await readFollows(feed.db.primary, viewerId)
  return { id: viewerId, followed: new Set(followedIds), newIds, inbox }
}

export function readOwn({ db }: FeedContext, reader: Reader, span: Span): Promise<PostRef[]> {
  return listLiveRefs(db.primary, reader.id, OPEN_TO.self, span)
}

/** What a ready inbox lacks: posts that are not pushed, and those of authors who were just followed. */
export async function readPulled(
  { db }: FeedContext,
  { followed, newIds, inbox }: Reader,
  { before = NEWEST, limit }: Span,
  perAuthor?: number,
): Promise<PostRef[]> {
  if (inbox.state !== 'ready') return []
  const range = { after: inbox.floor_id, before, limit, perAuthor }
  const authorIds = await findAuthorsToPull(db.primary, followed, inbox.floor_id)
  const unpushed = await pullPosts(db.primary, authorIds, { ...range, of: 'unpushed' })
  if (newIds.length === 0) return unpushed
  return mergeRefs([unpushed, await pullPosts(db.primary, newIds, { ...range, of: 'all' })], limit)
}

export interface InboxPart {
  refs: PostRef[]
  /** False when the span reaches past what the inbox keeps, or there is no inbox. */
  isEnough: boolean
  /** When it is not enough but is sound: the sources so far lack only posts before this id. */
  completeFrom?: string
}

export async function readInbox(
  { db }: FeedContext,
  reader: Reader,
  { before = NEWEST, limit }: Span,
): Promise<InboxPart> {
  if (reader.inbox.state !== 'ready') return { refs: [], isEnough: false }
  const refs = await listEntries(db.primary, reader.id, before, limit)
  const { epoch, floor_id } = await findInbox(db.primary, reader.id)
  const isAboveFloor = floor_id === '' || (refs[limit - 1]?.id ?? '') > floor_id
  if (epoch !== reader.inbox.epoch) return { refs, isEnough: false }
  return isAboveFloor ? { refs, isEnough: true } : { refs, isEnough: false, completeFrom: `${floor_id}0` }
}

/** Everything of the followed authors, so it can stand in for the inbox and the pulled posts. */
export function readPastInbox(
  { db }: FeedContext,
  { followed }: Reader,
  { before = NEWEST, limit }: Span,
  perAuthor?: number,
): Promise<PostRef[]> {
  return pullPosts(db.fresh, [...followed], { of: 'all', after: '', before, limit, perAuthor })
}
