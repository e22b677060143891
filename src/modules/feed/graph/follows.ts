import { Refusal } from '../../../contracts/errors.ts'
import type { Profile } from '../../../contracts/feed/people.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import type { FeedTables } from '../schema.ts'
import { beginFollow, endFollow, holdPair, keyOf, noteUnfollowed, refuseSelf, requireRoom } from './pairs.ts'
import { presentProfile, requireAccount, requirePerson } from './people.ts'
import { insertRelation } from './relation-store.ts'
import { mayNotify } from './relations.ts'
import type { Pair } from './store.ts'

export type FollowOutcome = 'created' | 'existed' | 'blocked'

/** For imports and samples: asks for no approval and notifies nobody. It may refuse with `too_many_follows`. */
export async function addFollow(feed: FeedContext, tx: Tx<FeedTables>, pair: Pair): Promise<FollowOutcome> {
  const held = await holdPair(tx, pair)
  if (held.isBlocked) return 'blocked'
  if (held.ties.has('following')) return 'existed'
  await beginFollow(feed, tx, held)
  return 'created'
}

export function storeFollow(feed: FeedContext, pair: Pair): Promise<FollowOutcome> {
  return feed.db.transaction((tx) => addFollow(feed, tx, pair))
}

/** Makes a request instead, if the author approves followers. */
export async function follow(feed: FeedContext, follower: User, authorName: string): Promise<Profile> {
  const author = await requirePerson(feed, follower, authorName)
  refuseSelf(follower, author, 'author_id', 'follow')
  await feed.followLimit.consume(follower.id)
  const pair = { follower_id: follower.id, author_id: author.id }
  await feed.db.transaction(async (tx) => {
    const held = await holdPair(tx, pair)
    if (held.isBlocked) throw new Refusal('blocked')
    if (held.ties.has('following')) return
    const needsApproval = held.author.approves_followers === 1
    if (needsApproval) {
      await requireRoom(tx, held)
      await insertRelation(tx, keyOf(pair, 'requesting'), feed.newId())
    } else {
      await beginFollow(feed, tx, held)
    }
    if (await mayNotify(tx, author.id, follower.id)) {
      await feed.graph.notify(tx, needsApproval ? 'follow_requested' : 'followed', author.id, follower)
    }
  })
  return presentProfile(feed, follower, author)
}

function part(feed: FeedContext, pair: Pair): Promise<void> {
  return feed.db.transaction(async (tx) => {
    await holdPair(tx, pair)
    if (await endFollow(feed, tx, pair)) await noteUnfollowed(feed, tx, pair)
  })
}

/** Also withdraws a request. */
export async function unfollow(feed: FeedContext, follower: User, authorName: string): Promise<void> {
  const author = await requireAccount(feed, follower, authorName)
  await part(feed, { follower_id: follower.id, author_id: author.id })
}

/** The follower is not told, and may follow or ask again. */
export async function removeFollower(feed: FeedContext, author: User, followerName: string): Promise<void> {
  const follower = await requireAccount(feed, author, followerName)
  await part(feed, { follower_id: follower.id, author_id: author.id })
}
