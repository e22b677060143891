import type { Profile } from '../../../contracts/feed/people.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { endFollow, holdPair, keyOf, refuseSelf, reversed } from './pairs.ts'
import { presentProfile, requireAccount, requirePerson } from './people.ts'
import { deleteRelation, insertRelation } from './relation-store.ts'

async function requireTarget(feed: FeedContext, actor: User, name: string, deed: string): Promise<User> {
  const other = await requirePerson(feed, actor, name)
  refuseSelf(actor, other, 'other_id', deed)
  await feed.graph.hideLimit.consume(actor.id)
  return other
}

/** Ends follows and requests both ways. Each of the two may block the other, and lifts only their own block. */
export async function block(feed: FeedContext, actor: User, otherName: string): Promise<Profile> {
  const other = await requireTarget(feed, actor, otherName, 'block')
  const pair = { follower_id: actor.id, author_id: other.id }
  await feed.db.transaction(async (tx) => {
    await holdPair(tx, pair)
    await insertRelation(tx, keyOf(pair, 'blocking'), feed.newId())
    await endFollow(feed, tx, pair)
    await endFollow(feed, tx, reversed(pair))
    await feed.graph.refreshInboxes(tx, [actor.id, other.id])
  })
  return presentProfile(feed, actor, other)
}

/** The follows that the block ended do not come back. */
export async function unblock(feed: FeedContext, actor: User, otherName: string): Promise<void> {
  const other = await requireAccount(feed, actor, otherName)
  const pair = { follower_id: actor.id, author_id: other.id }
  await feed.db.transaction(async (tx) => {
    await holdPair(tx, pair)
    await deleteRelation(tx, keyOf(pair, 'blocking'))
    await feed.graph.refreshInboxes(tx, [actor.id, other.id])
  })
}

/** Nothing that the other person can read changes. */
export async function mute(feed: FeedContext, actor: User, otherName: string): Promise<Profile> {
  const other = await requireTarget(feed, actor, otherName, 'mute')
  await feed.db.transaction(async (tx) => {
    await insertRelation(tx, { user_id: actor.id, other_id: other.id, kind: 'muting' }, feed.newId())
    await feed.graph.refreshInboxes(tx, [actor.id])
  })
  return presentProfile(feed, actor, other)
}

export async function unmute(feed: FeedContext, actor: User, otherName: string): Promise<void> {
  const other = await requireAccount(feed, actor, otherName)
  await feed.db.transaction(async (tx) => {
    await deleteRelation(tx, { user_id: actor.id, other_id: other.id, kind: 'muting' })
    await feed.graph.refreshInboxes(tx, [actor.id])
  })
}
