import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import { MAX_FOLLOWING } from '../../../contracts/feed/people.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { onFollowed, onUnfollowed } from '../delivery/hooks.ts'
import type { FeedTables } from '../schema.ts'
import { countRequesting, deleteRelation, insertRelation, type RelationKey } from './relation-store.ts'
import { findTies, type Tie } from './relations.ts'
import { addToCount, deleteFollow, holdProfile, insertFollow, type Pair } from './store.ts'
import type { ProfileRow, RelationKind } from './tables.ts'

type FeedTx = Tx<FeedTables>

/** How long the end of a follow keeps its author out of recommendations and suggestions. */
const UNFOLLOWED_FOR_MS = 30 * DAY_MS

export interface HeldPair {
  follower: ProfileRow
  author: ProfileRow
  /** As the follower sees them. */
  ties: Set<Tie['kind']>
  isBlocked: boolean
}

export function keyOf({ follower_id, author_id }: Pair, kind: RelationKind): RelationKey {
  return { user_id: follower_id, other_id: author_id, kind }
}

export function reversed({ follower_id, author_id }: Pair): Pair {
  return { follower_id: author_id, author_id: follower_id }
}

export function refuseSelf(actor: User, other: User, field: string, deed: string): void {
  if (actor.id === other.id) throw invalidFields({ field, code: 'invalid', message: `You cannot ${deed} yourself` })
}

/**
 * Every change of a follow, a request or a block begins here. Holding both profiles puts the changes between two people
 * in a row, and what is read next includes the one before: no follow can slip past a block.
 */
export async function holdPair(tx: FeedTx, { follower_id, author_id }: Pair): Promise<HeldPair> {
  const isFollowerFirst = follower_id < author_id
  const first = await holdProfile(tx, isFollowerFirst ? follower_id : author_id)
  const second = await holdProfile(tx, isFollowerFirst ? author_id : follower_id)
  const [follower, author] = isFollowerFirst ? [first, second] : [second, first]
  const ties = new Set((await findTies(tx, follower_id, [author_id])).map((tie) => tie.kind))
  return { follower, author, ties, isBlocked: ties.has('blocking') || ties.has('blocked_by') }
}

/** A request takes its room when it is made, so an approval never fails for lack of it. */
export async function requireRoom(tx: FeedTx, { follower, ties }: HeldPair): Promise<void> {
  if (ties.has('requesting')) return
  if (follower.following_count + (await countRequesting(tx, follower.user_id)) >= MAX_FOLLOWING) {
    throw new Refusal('too_many_follows', `An account may follow or ask to follow at most ${MAX_FOLLOWING} people`)
  }
}

async function countFollow(tx: FeedTx, { follower_id, author_id }: Pair, step: 1 | -1): Promise<void> {
  await addToCount(tx, follower_id, 'following_count', step)
  await addToCount(tx, author_id, 'follower_count', step)
}

/** For a held pair with no follow and no block. */
export async function beginFollow(feed: FeedContext, tx: FeedTx, held: HeldPair): Promise<void> {
  await requireRoom(tx, held)
  const row = { follower_id: held.follower.user_id, author_id: held.author.user_id, id: feed.newId() }
  for (const kind of ['requesting', 'unfollowed'] as const) {
    if (held.ties.has(kind)) await deleteRelation(tx, keyOf(row, kind))
  }
  await insertFollow(tx, row)
  await countFollow(tx, row, 1)
  await onFollowed(feed, tx, row)
}

/** Ends the follow of a held pair, or its request. False when there was no follow. */
export async function endFollow(feed: FeedContext, tx: FeedTx, pair: Pair): Promise<boolean> {
  if (!(await deleteFollow(tx, pair))) {
    await deleteRelation(tx, keyOf(pair, 'requesting'))
    return false
  }
  await countFollow(tx, pair, -1)
  await onUnfollowed(feed, tx, pair)
  return true
}

/** Keeps the author's posts from coming straight back as recommendations. */
export function noteUnfollowed({ newId, clock }: FeedContext, tx: FeedTx, pair: Pair): Promise<void> {
  return insertRelation(tx, keyOf(pair, 'unfollowed'), newId(), clock.now() + UNFOLLOWED_FOR_MS)
}
