import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import { MAX_FOLLOWING, type Profile } from '../../../contracts/feed/people.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { backfillJob, forgetAuthorJob } from '../delivery/jobs.ts'
import type { FeedTables } from '../schema.ts'
import { findPerson, readProfile, requirePerson } from './people.ts'
import { addToCount, deleteFollow, insertFollow, type Pair } from './store.ts'

/** The person in whose name the caller asks to act. */
export async function requireActor(feed: FeedContext, caller: User, name: string): Promise<User> {
  const actor = await findPerson(feed, caller, name)
  if (actor?.id !== caller.id) throw new Refusal('forbidden', 'You may change only your own follows')
  return actor
}

async function countFollow(tx: Tx<FeedTables>, { follower_id, author_id }: Pair, step: 1 | -1): Promise<void> {
  for (const id of [follower_id, author_id].toSorted()) {
    const counts = await addToCount(tx, id, id === author_id ? 'follower_count' : 'following_count', step)
    if (counts.following_count > MAX_FOLLOWING) {
      throw new Refusal('too_many_follows', `An account may follow at most ${MAX_FOLLOWING} people`)
    }
  }
}

/** Does nothing if the follow is there. */
export function storeFollow(feed: FeedContext, pair: Pair): Promise<void> {
  return feed.db.transaction(async (tx) => {
    const row = { ...pair, id: feed.newId() }
    if (!(await insertFollow(tx, row))) return
    await countFollow(tx, pair, 1)
    await feed.jobs.enqueue(tx, backfillJob, row)
  })
}

export async function follow(feed: FeedContext, follower: User, authorName: string): Promise<Profile> {
  const author = await requirePerson(feed, follower, authorName)
  if (author.id === follower.id) {
    throw invalidFields({ field: 'author_id', code: 'invalid', message: 'You cannot follow yourself' })
  }
  await feed.followLimit.consume(follower.id)
  await storeFollow(feed, { follower_id: follower.id, author_id: author.id })
  return readProfile(feed, follower, author.id)
}

/** Works on a suspended author too, whose follow would otherwise be stuck. */
export async function unfollow(feed: FeedContext, follower: User, authorName: string): Promise<void> {
  const author = await findPerson(feed, follower, authorName)
  if (!author) throw new Refusal('user_not_found')
  const pair = { follower_id: follower.id, author_id: author.id }
  await feed.db.transaction(async (tx) => {
    if (!(await deleteFollow(tx, pair))) return
    await countFollow(tx, pair, -1)
    // Only frees space: every read checks the follow itself.
    await feed.jobs.enqueue(tx, forgetAuthorJob, pair)
  })
}
