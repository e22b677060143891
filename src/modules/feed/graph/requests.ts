import { Refusal } from '../../../contracts/errors.ts'
import { MAX_COUNTED_REQUESTS, type Profile, type RequestCount } from '../../../contracts/feed/people.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { beginFollow, holdPair, keyOf } from './pairs.ts'
import { loadActive, presentProfile, requireAccount, requirePerson } from './people.ts'
import { deleteRelation, listRelations } from './relation-store.ts'
import { mayNotify } from './relations.ts'

export async function approveRequest(feed: FeedContext, author: User, followerName: string): Promise<Profile> {
  const follower = await requirePerson(feed, author, followerName)
  await feed.db.transaction(async (tx) => {
    const held = await holdPair(tx, { follower_id: follower.id, author_id: author.id })
    if (held.ties.has('following')) return
    // A block has ended the request too.
    if (!held.ties.has('requesting')) throw new Refusal('follow_request_not_found')
    await beginFollow(feed, tx, held)
    if (await mayNotify(tx, follower.id, author.id)) await feed.graph.notify(tx, 'follow_approved', follower.id, author)
  })
  return presentProfile(feed, author, follower)
}

/** The person is not told, and may ask again. A follow that was already approved stays. */
export async function rejectRequest(feed: FeedContext, author: User, followerName: string): Promise<void> {
  const follower = await requireAccount(feed, author, followerName)
  const pair = { follower_id: follower.id, author_id: author.id }
  await feed.db.transaction(async (tx) => {
    await holdPair(tx, pair)
    await deleteRelation(tx, keyOf(pair, 'requesting'))
  })
}

export async function countRequests(feed: FeedContext, author: User): Promise<RequestCount> {
  const rows = await listRelations(feed.db.primary, author.id, 'requested_by', { limit: MAX_COUNTED_REQUESTS })
  const ids = rows.map((row) => row.other_id)
  return { count: (await loadActive(feed, ids)).length }
}
