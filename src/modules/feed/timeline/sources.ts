import type { Sql } from '../../../platform/db/database.ts'
import { findFloor, listEntries } from '../delivery/store.ts'
import { listFollowed } from '../graph/store.ts'
import { OPEN_TO } from '../posts/audience.ts'
import type { PostRef } from '../posts/post-ref.ts'
import { listLiveRefs, listUndeliveredRefs, type Span } from '../posts/store.ts'
import type { FeedTables } from '../schema.ts'

/** Each holds its own newest candidates in the span. They overlap, and may name posts that are now hidden. */
export interface Sources {
  own: PostRef[]
  /** Posts of followed authors whose fan-out has not ended. */
  undelivered: PostRef[]
  /** Posts of authors whose earlier posts have not reached the inbox. */
  newFollows: PostRef[]
  inbox: PostRef[]
  /** Posts of all followed authors, once the span reaches past what the inbox keeps. */
  pastInbox: PostRef[]
}

/**
 * Between them, the sources miss no post. That rests on the order of the reads: a post moves from being pulled to the
 * inbox, and from there to below its floor, so reading in that order meets it wherever it moves meanwhile.
 */
export async function readSources(db: Sql<FeedTables>, viewerId: string, span: Span): Promise<Sources> {
  const follows = await listFollowed(db, viewerId)
  const followedIds = follows.map((follow) => follow.author_id)
  const newIds = follows.filter((follow) => follow.backfilled_at === null).map((follow) => follow.author_id)
  const [own, undelivered, newFollows] = await Promise.all([
    listLiveRefs(db, [viewerId], OPEN_TO.self, span),
    listUndeliveredRefs(db, followedIds, span),
    listLiveRefs(db, newIds, OPEN_TO.follower, span),
  ])
  const inbox = await listEntries(db, viewerId, span)
  const floorId = await findFloor(db, viewerId)
  const isCovered = floorId === '' || (inbox[span.limit - 1]?.id ?? '') > floorId
  const pastInbox = isCovered ? [] : await listLiveRefs(db, followedIds, OPEN_TO.follower, span)
  return { own, undelivered, newFollows, inbox, pastInbox }
}

/** The newest `limit` candidates, each once. Beyond that many, a source may have left some out. */
export function mergeSources(sources: Sources, limit: number): PostRef[] {
  const refs: PostRef[] = Object.values(sources).flat()
  const unique = new Map(refs.map((ref) => [ref.id, ref]))
  return [...unique.values()].sort((a, b) => (a.id < b.id ? 1 : -1)).slice(0, limit)
}
